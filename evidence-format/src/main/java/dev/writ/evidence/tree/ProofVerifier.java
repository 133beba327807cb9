package dev.writ.evidence.tree;

import java.util.List;

/** Checks the inclusion and consistency proofs of RFC 6962. */
public final class ProofVerifier {
  private ProofVerifier() {}

  /** Whether the leaf is at this index in the tree with this size and root. */
  public static boolean included(Hash leaf, long index, List<Hash> path, long size, Hash root) {
    if (index < 0 || index >= size || path.size() != pathLength(index, size - 1)) {
      return false;
    }
    int inner = innerLength(index, size - 1);
    Hash hash = leaf;
    for (int i = 0; i < path.size(); i++) {
      boolean siblingIsLeft = i >= inner || (index >> i & 1) == 1;
      hash = siblingIsLeft ? Hash.node(path.get(i), hash) : Hash.node(hash, path.get(i));
    }
    return hash.equals(root);
  }

  /** Whether the new tree extends the old. An empty old tree proves nothing, and is refused. */
  public static boolean consistent(
      long oldSize, Hash oldRoot, List<Hash> path, long newSize, Hash newRoot) {
    if (oldSize <= 0 || oldSize > newSize) {
      return false;
    }
    if (oldSize == newSize) {
      return path.isEmpty() && oldRoot.equals(newRoot);
    }
    // The proof is an inclusion proof for the old tree's last perfect subtree. That subtree's root
    // comes first, unless it is the whole old tree.
    int height = Long.numberOfTrailingZeros(oldSize);
    boolean whole = Long.bitCount(oldSize) == 1;
    if (path.isEmpty()) {
      return false;
    }
    Hash subtree = whole ? oldRoot : path.get(0);
    List<Hash> siblings = whole ? path : path.subList(1, path.size());
    long index = (oldSize - 1) >> height;
    long last = (newSize - 1) >> height;
    int inner = innerLength(index, last);
    Hash old = subtree;
    for (int i = 0; i < siblings.size(); i++) {
      if (i >= inner || (index >> i & 1) == 1) {
        old = Hash.node(siblings.get(i), old);
      }
    }
    return old.equals(oldRoot) && included(subtree, index, siblings, last + 1, newRoot);
  }

  /** The steps that a path takes before it joins the tree's right edge. */
  private static int innerLength(long index, long last) {
    return Long.SIZE - Long.numberOfLeadingZeros(index ^ last);
  }

  private static int pathLength(long index, long last) {
    int inner = innerLength(index, last);
    return inner + Long.bitCount(index >> inner);
  }
}
