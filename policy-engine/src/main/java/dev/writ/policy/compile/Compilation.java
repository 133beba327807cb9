package dev.writ.policy.compile;

/** A bundle compiled, and none of its tests failed. A skipped test does not count as passed. */
public record Compilation(int testsPassed) {}
