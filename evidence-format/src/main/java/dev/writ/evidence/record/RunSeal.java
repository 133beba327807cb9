package dev.writ.evidence.record;

import dev.writ.evidence.tree.Hash;

/**
 * What a run's last record keeps.
 *
 * @param count how many records of the run come before the seal; at least one
 * @param last the leaf hash of the last of them
 */
public record RunSeal(long count, Hash last, String outcome) {
  public static final String TYPE = "run.sealed";

  public static RunSeal from(Kept kept) {
    return new RunSeal(
        kept.requireCount("count"), kept.requireHash("last"), kept.requireString("outcome"));
  }

  public Kept kept() {
    return Kept.NONE.with("count", count).with("last", last.base64()).with("outcome", outcome);
  }
}
