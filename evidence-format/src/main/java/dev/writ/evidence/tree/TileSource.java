package dev.writ.evidence.tree;

import java.util.List;

/** Where a tree's hashes are stored. */
public interface TileSource {
  /** Exactly the tile's {@code width} hashes, in order. */
  List<Hash> read(Tile tile);
}
