package dev.writ.domain.run;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.writ.domain.json.Choices;

/** Why an event that was recorded is suspect. */
public enum EventFlag {
  CLOCK_SKEW,
  IMPOSSIBLE_DURATION,
  UNCOVERED_CURRENCY,
  NO_DECISION,
  NOT_ALLOWED;

  @JsonValue
  public String json() {
    return Choices.spell(this);
  }
}
