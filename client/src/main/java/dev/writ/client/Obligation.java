package dev.writ.client;

import com.fasterxml.jackson.databind.JsonNode;

/**
 * Something that the caller must do if it goes ahead.
 *
 * @param properties whatever the policy attached; a missing node if it attached nothing
 */
public record Obligation(String id, String type, JsonNode properties) {}
