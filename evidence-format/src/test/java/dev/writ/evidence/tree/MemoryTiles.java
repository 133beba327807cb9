package dev.writ.evidence.tree;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Stores hashes as a ledger does: the leaves, and what {@link Frontier#completedBy} reports. */
public final class MemoryTiles implements TileSource {
  private final Map<Integer, List<Hash>> levels = new HashMap<>();
  private Frontier frontier = Frontier.EMPTY;
  private int reads;

  public void append(Hash leaf) {
    level(0).add(leaf);
    for (TileHash completed : frontier.completedBy(leaf)) {
      assertThat(completed.position()).isEqualTo(level(completed.level()).size());
      level(completed.level()).add(completed.hash());
    }
    frontier = frontier.append(leaf);
  }

  public Frontier frontier() {
    return frontier;
  }

  int reads() {
    return reads;
  }

  @Override
  public List<Hash> read(Tile tile) {
    reads++;
    return level(tile.level()).subList((int) tile.first(), (int) tile.first() + tile.width());
  }

  private List<Hash> level(int level) {
    return levels.computeIfAbsent(level, unused -> new ArrayList<>());
  }
}
