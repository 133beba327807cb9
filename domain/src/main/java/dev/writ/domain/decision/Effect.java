package dev.writ.domain.decision;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.writ.domain.json.Choices;

/** What a decision says. Only {@link #ALLOW} lets the action go ahead. */
public enum Effect {
  ALLOW,
  DENY,
  REQUIRE_APPROVAL;

  @JsonValue
  public String json() {
    return Choices.spell(this);
  }
}
