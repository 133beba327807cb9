package dev.writ.evidence.tree;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TiledTreeTest {
  private static final int LEAVES = 66_000;
  private static final List<Hash> ALL =
      IntStream.range(0, LEAVES).mapToObj(i -> Hash.leaf(("leaf " + i).getBytes(UTF_8))).toList();
  private static final MemoryTiles TILES = new MemoryTiles();

  static {
    ALL.forEach(TILES::append);
  }

  @Test
  void everyProofOfSmallTreesMatchesTheRfc() {
    for (int size = 1; size <= 34; size++) {
      for (int index = 0; index < size; index++) {
        compareWithRfc(size, index);
      }
    }
  }

  @Test
  void proofsMatchTheRfcAtTileEdgesAndAtRandom() {
    Random random = new Random(6962);
    for (int size : List.of(255, 256, 257, 511, 512, 513, 65_535, 65_536, 65_537, LEAVES)) {
      compareWithRfc(size, size - 1);
      compareWithRfc(size, Math.min(255, size - 1));
      compareWithRfc(size, random.nextInt(size));
    }
    for (int i = 0; i < 100; i++) {
      int size = 1 + random.nextInt(2000);
      compareWithRfc(size, random.nextInt(size));
    }
  }

  @Test
  void aProofWithAnyStepChangedOrDroppedFails() {
    TiledTree tree = new TiledTree(1000, TILES);
    Hash oldRoot = root(ALL.subList(0, 300));
    List<Hash> inclusion = tree.inclusionProof(300);
    List<Hash> consistency = tree.consistencyProof(300);
    assertThat(spoilt(inclusion))
        .noneMatch(path -> ProofVerifier.included(ALL.get(300), 300, path, 1000, tree.root()));
    assertThat(spoilt(consistency))
        .noneMatch(path -> ProofVerifier.consistent(300, oldRoot, path, 1000, tree.root()));
  }

  @Test
  void proofsInIndexOrderReadEachTileOnce() {
    TiledTree tree = new TiledTree(LEAVES, TILES);
    int before = TILES.reads();
    IntStream.range(0, LEAVES)
        .forEach(index -> assertThat(tree.inclusionProof(index)).isNotEmpty());
    int tiles = 258 + 2 + 1;
    // The right edge's tiles are read for the first proof, and again when the proofs reach them.
    assertThat(TILES.reads() - before).isBetween(tiles, tiles + 3);
  }

  @Test
  void aFrontierSurvivesStorageAndKeepsItsRoot() {
    Frontier frontier = Frontier.EMPTY;
    for (int size = 1; size <= 300; size++) {
      frontier = Frontier.decode(size - 1, frontier.encode()).append(ALL.get(size - 1));
      assertThat(frontier.root()).isEqualTo(root(ALL.subList(0, size)));
    }
    assertThatIllegalArgumentException().isThrownBy(() -> Frontier.decode(3, new byte[32]));
  }

  @Test
  void theEmptyTreeHasARootAndNoLeaf() {
    TiledTree empty = new TiledTree(0, TILES);
    assertThat(empty.root()).isEqualTo(Frontier.EMPTY.root());
    assertThat(new TiledTree(5, TILES).consistencyProof(0)).isEmpty();
    assertThatIllegalArgumentException().isThrownBy(() -> empty.inclusionProof(0));
  }

  private static List<List<Hash>> spoilt(List<Hash> path) {
    List<List<Hash>> all = new ArrayList<>();
    for (int i = 0; i < path.size(); i++) {
      List<Hash> changed = new ArrayList<>(path);
      changed.set(i, ALL.get(0));
      List<Hash> dropped = new ArrayList<>(path);
      dropped.remove(i);
      all.addAll(List.of(changed, dropped));
    }
    return all;
  }

  private static void compareWithRfc(int size, int index) {
    List<Hash> leaves = ALL.subList(0, size);
    TiledTree tree = new TiledTree(size, TILES);
    Hash root = root(leaves);
    List<Hash> inclusion = tree.inclusionProof(index);
    List<Hash> consistency = tree.consistencyProof(index + 1L);
    assertThat(tree.root()).isEqualTo(root);
    assertThat(inclusion).isEqualTo(path(index, leaves));
    assertThat(consistency).isEqualTo(subproof(index + 1, leaves, true));
    assertThat(ProofVerifier.included(leaves.get(index), index, inclusion, size, root)).isTrue();
    Hash oldRoot = root(leaves.subList(0, index + 1));
    assertThat(ProofVerifier.consistent(index + 1L, oldRoot, consistency, size, root)).isTrue();
  }

  // MTH, PATH and SUBPROOF as RFC 6962 defines them.

  private static Hash root(List<Hash> leaves) {
    return leaves.size() == 1 ? leaves.get(0) : Hash.node(root(left(leaves)), root(right(leaves)));
  }

  private static List<Hash> path(int m, List<Hash> leaves) {
    if (leaves.size() == 1) {
      return List.of();
    }
    int k = left(leaves).size();
    return m < k
        ? plus(path(m, left(leaves)), root(right(leaves)))
        : plus(path(m - k, right(leaves)), root(left(leaves)));
  }

  private static List<Hash> subproof(int m, List<Hash> leaves, boolean whole) {
    if (m == leaves.size()) {
      return whole ? List.of() : List.of(root(leaves));
    }
    int k = left(leaves).size();
    return m <= k
        ? plus(subproof(m, left(leaves), whole), root(right(leaves)))
        : plus(subproof(m - k, right(leaves), false), root(left(leaves)));
  }

  private static List<Hash> left(List<Hash> leaves) {
    return leaves.subList(0, Integer.highestOneBit(leaves.size() - 1));
  }

  private static List<Hash> right(List<Hash> leaves) {
    return leaves.subList(left(leaves).size(), leaves.size());
  }

  private static List<Hash> plus(List<Hash> path, Hash last) {
    return Stream.concat(path.stream(), Stream.of(last)).toList();
  }
}
