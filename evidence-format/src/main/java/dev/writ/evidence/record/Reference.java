package dev.writ.evidence.record;

/** An earlier record that this one answers; {@code rel} says how. */
public record Reference(String rel, Link link) {}
