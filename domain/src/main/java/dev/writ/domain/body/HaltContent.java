package dev.writ.domain.body;

import org.jspecify.annotations.Nullable;

/** The {@code content} of {@code halt.imposed} and {@code halt.lifted}: what may name a run. */
public record HaltContent(String haltId, String reason, @Nullable String runId) {}
