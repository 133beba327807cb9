package dev.writ.evidence.tree;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that is needed to extend a tree and find its root: the roots of its perfect subtrees, largest
 * first, one for each set bit of its size. Immutable.
 */
public final class Frontier {
  public static final Frontier EMPTY = new Frontier(0, new Hash[0]);

  private final long size;
  private final Hash[] subtrees;

  private Frontier(long size, Hash[] subtrees) {
    this.size = size;
    this.subtrees = subtrees;
  }

  public static Frontier decode(long size, byte[] encoded) {
    if (size < 0 || encoded.length != Long.bitCount(size) * Hash.BYTES) {
      throw new IllegalArgumentException(
          encoded.length + " bytes are not the frontier of a tree of size " + size);
    }
    ByteBuffer buffer = ByteBuffer.wrap(encoded);
    Hash[] subtrees = new Hash[Long.bitCount(size)];
    for (int i = 0; i < subtrees.length; i++) {
      subtrees[i] = Hash.read(buffer);
    }
    return new Frontier(size, subtrees);
  }

  public byte[] encode() {
    ByteBuffer buffer = ByteBuffer.allocate(subtrees.length * Hash.BYTES);
    for (Hash subtree : subtrees) {
      subtree.writeTo(buffer);
    }
    return buffer.array();
  }

  public long size() {
    return size;
  }

  public Hash root() {
    if (size == 0) {
      return Hash.sha256();
    }
    Hash root = subtrees[subtrees.length - 1];
    for (int i = subtrees.length - 2; i >= 0; i--) {
      root = Hash.node(subtrees[i], root);
    }
    return root;
  }

  public Frontier append(Hash leaf) {
    int merges = Long.numberOfTrailingZeros(~size);
    Hash[] next = Arrays.copyOf(subtrees, subtrees.length - merges + 1);
    next[next.length - 1] = subtreeEndingIn(leaf, merges);
    return new Frontier(size + 1, next);
  }

  /** The hashes at tile levels 1 and above that appending this leaf completes, lowest first. */
  public List<TileHash> completedBy(Hash nextLeaf) {
    List<TileHash> completed = new ArrayList<>();
    int merges = Long.numberOfTrailingZeros(~size);
    for (int height = Tile.HEIGHT; height <= merges; height += Tile.HEIGHT) {
      completed.add(
          new TileHash(height / Tile.HEIGHT, size >> height, subtreeEndingIn(nextLeaf, height)));
    }
    return completed;
  }

  private Hash subtreeEndingIn(Hash leaf, int height) {
    Hash hash = leaf;
    for (int i = 1; i <= height; i++) {
      hash = Hash.node(subtrees[subtrees.length - i], hash);
    }
    return hash;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Frontier that
        && size == that.size
        && Arrays.equals(subtrees, that.subtrees);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(subtrees);
  }
}
