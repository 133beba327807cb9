package dev.writ.evidence.record;

import java.util.UUID;

/** Kept in a parent's chain, so that an export of the parent cannot leave the child out. */
public record RunSpawned(UUID child) {
  public static final String TYPE = "run.spawned";

  public static RunSpawned from(Kept kept) {
    return new RunSpawned(kept.requireRef("child"));
  }

  public Kept kept() {
    return Kept.NONE.with("child", child.toString());
  }
}
