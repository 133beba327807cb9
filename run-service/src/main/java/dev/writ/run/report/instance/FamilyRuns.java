package dev.writ.run.report.instance;

import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Which runs make up one instance of a workflow, and what its root says of it.
 *
 * @param runs all of them, in the order of their opening, so the root is first
 * @param attempts the root and the runs that continue it, in the same order
 */
public record FamilyRuns(
    @Nullable String workflow,
    @Nullable String variant,
    Instant openedAt,
    List<UUID> runs,
    List<UUID> attempts) {

  UUID latestAttempt() {
    return attempts.get(attempts.size() - 1);
  }
}
