package dev.writ.domain.body;

/** The {@code content} of {@code log.created}: whose log this is. */
public record LogContent(String tenant) {}
