package dev.writ.domain.body;

/** The {@code content} of {@code run.spawned}, which stands in the parent's chain. */
public record SpawnContent(String runId, String childRunId) {}
