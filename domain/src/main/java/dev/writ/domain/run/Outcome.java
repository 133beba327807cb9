package dev.writ.domain.run;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.writ.domain.json.Choices;

/** How a run ended. Only Writ says {@link #ABANDONED}. */
public enum Outcome {
  SUCCESS,
  FAILURE,
  CANCELLED,
  ABANDONED;

  @JsonValue
  public String json() {
    return Choices.spell(this);
  }
}
