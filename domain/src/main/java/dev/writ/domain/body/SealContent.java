package dev.writ.domain.body;

import dev.writ.domain.run.Outcome;
import org.jspecify.annotations.Nullable;

/** The {@code content} of {@code run.sealed}. For an abandoned run the note says why. */
public record SealContent(String runId, Outcome outcome, @Nullable String note) {}
