package dev.writ.domain.run;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.writ.domain.json.Choices;

/** What a halt can cover. */
public enum HaltScope {
  RUN,
  AGENT,
  CALLER,
  ACTION,
  DEPLOYMENT,
  TENANT;

  @JsonValue
  public String json() {
    return Choices.spell(this);
  }
}
