package dev.writ.domain.body;

import org.jspecify.annotations.Nullable;

/**
 * The {@code content} of {@code policy.published} and {@code policy.activated}.
 *
 * @param testsPassed for a publication
 * @param replaces for an activation, the version that was active before
 */
public record PolicyContent(
    String policy, @Nullable Integer testsPassed, @Nullable String replaces) {}
