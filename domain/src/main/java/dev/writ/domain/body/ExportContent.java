package dev.writ.domain.body;

import org.jspecify.annotations.Nullable;

/** The {@code content} of {@code log.exported}: the run that was asked for, or none for the log. */
public record ExportContent(@Nullable String runId) {}
