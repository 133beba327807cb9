package dev.writ.domain.budget;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.writ.domain.json.Choices;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;

/** The span of a tenant's or an agent's budget, in UTC. */
public enum Period {
  DAY,
  MONTH;

  public static LocalDate dayOf(Instant time) {
    return LocalDate.ofInstant(time, ZoneOffset.UTC);
  }

  /** The first day of the period that holds {@code time}. */
  public LocalDate start(Instant time) {
    return this == DAY ? dayOf(time) : dayOf(time).withDayOfMonth(1);
  }

  @JsonValue
  public String json() {
    return Choices.spell(this);
  }
}
