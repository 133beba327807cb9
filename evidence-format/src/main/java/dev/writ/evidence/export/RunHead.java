package dev.writ.evidence.export;

import dev.writ.evidence.record.Kept;
import dev.writ.evidence.record.Link;
import java.util.UUID;

/** A run as it stood when it was exported: how many records it had, and the last of them. */
public record RunHead(UUID ref, long count, Link head) {
  static RunHead from(Kept kept) {
    return new RunHead(
        kept.requireRef("ref"), kept.requireCount("count"), Link.from(kept.requireObject("head")));
  }

  Kept kept() {
    return Kept.NONE.with("ref", ref.toString()).with("count", count).with("head", head.kept());
  }
}
