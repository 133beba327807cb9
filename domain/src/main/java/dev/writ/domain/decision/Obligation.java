package dev.writ.domain.decision;

import com.fasterxml.jackson.databind.JsonNode;
import org.jspecify.annotations.Nullable;

/** Something that the caller must do if it goes ahead. */
public record Obligation(String id, String type, @Nullable JsonNode properties) {}
