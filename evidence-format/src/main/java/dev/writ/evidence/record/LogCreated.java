package dev.writ.evidence.record;

import dev.writ.evidence.checkpoint.Checkpoint;
import dev.writ.evidence.checkpoint.VerifierKey;
import org.jspecify.annotations.Nullable;

/** What a log's first record keeps: its origin, its key, and the log that it continues, if any. */
public record LogCreated(String origin, VerifierKey key, @Nullable Checkpoint predecessor) {
  public static final String TYPE = "log.created";

  public LogCreated(String origin, VerifierKey key) {
    this(origin, key, null);
  }

  public static LogCreated from(Kept kept) {
    Checkpoint predecessor = null;
    if (kept.has("predecessor")) {
      Kept last = kept.requireObject("predecessor");
      predecessor =
          new Checkpoint(
              last.requireString("origin"), last.requireCount("size"), last.requireHash("root"));
    }
    return new LogCreated(
        kept.requireString("origin"), VerifierKey.parse(kept.requireString("key")), predecessor);
  }

  public Kept kept() {
    Kept kept = Kept.NONE.with("origin", origin).with("key", key.toString());
    if (predecessor == null) {
      return kept;
    }
    return kept.with(
        "predecessor",
        Kept.NONE
            .with("origin", predecessor.origin())
            .with("size", predecessor.size())
            .with("root", predecessor.root().base64()));
  }
}
