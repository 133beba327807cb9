package dev.writ.client;

/** What a decision says. Only {@link #ALLOW} lets an action go ahead. */
public enum Effect {
  ALLOW,
  DENY,
  REQUIRE_APPROVAL
}
