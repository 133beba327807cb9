package dev.writ.run.report.row;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.writ.domain.json.Choices;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/** How much time one row covers. */
public enum ReportPeriod {
  DAY,
  WEEK,
  MONTH,
  ALL;

  @JsonValue
  public String json() {
    return Choices.spell(this);
  }

  @Nullable LocalDate startOf(Instant time) {
    LocalDate day = LocalDate.ofInstant(time, ZoneOffset.UTC);
    return switch (this) {
      case DAY -> day;
      case WEEK -> day.with(DayOfWeek.MONDAY);
      case MONTH -> day.withDayOfMonth(1);
      case ALL -> null;
    };
  }
}
