package dev.writ.evidence.record;

import dev.writ.evidence.tree.Hash;

/** A pointer to an earlier record: its index and its leaf hash. */
public record Link(long index, Hash hash) {
  public Link {
    if (index < 0) {
      throw new IllegalArgumentException("no record has the index " + index);
    }
  }

  public static Link from(Kept kept) {
    return new Link(kept.requireCount("index"), kept.requireHash("hash"));
  }

  public Kept kept() {
    return Kept.NONE.with("index", index).with("hash", hash.base64());
  }
}
