package dev.writ.evidence.record;

import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A record's place in its run.
 *
 * @param ref the run's opaque reference
 * @param seq how many records of the run come before this one
 * @param prev the last of them
 * @param root the root run's reference, if that is another run
 */
public record RunLink(UUID ref, long seq, @Nullable Link prev, @Nullable UUID root) {}
