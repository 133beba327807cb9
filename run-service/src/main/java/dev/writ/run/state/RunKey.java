package dev.writ.run.state;

/** A run's id means something only within its tenant. */
public record RunKey(String tenant, String id) {}
