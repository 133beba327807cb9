package dev.writ.cli.command;

import java.time.Clock;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Lengths and points of time as people type them. */
public final class Times {
  private static final Pattern LENGTH = Pattern.compile("([0-9]{1,9})([smhdw])");

  private Times() {}

  /** Such as {@code 30m} or {@code 2d}. */
  public static Duration length(String option, String text) {
    return findLength(text)
        .orElseThrow(
            () ->
                Failure.usage(
                    option
                        + " takes a length such as 90s, 30m, 12h, 2d or 4w, not '"
                        + text
                        + "'"));
  }

  /** A length ago, a date, or an RFC 3339 time. Without an offset it is UTC, as the log is. */
  public static Instant point(String option, String text, Clock clock) {
    try {
      return findLength(text).map(clock.instant()::minus).orElseGet(() -> absolute(text));
    } catch (DateTimeException e) {
      throw Failure.usage(
          "%s takes 30m, 2d, 2026-03-01 or 2026-03-01T09:30:00Z, not '%s'".formatted(option, text));
    }
  }

  private static Instant absolute(String text) {
    String time = text.replace(' ', 'T').toUpperCase(Locale.ROOT);
    if (!time.contains("T")) {
      return LocalDate.parse(time).atStartOfDay().toInstant(ZoneOffset.UTC);
    }
    return time.matches(".*T.*[Z+-].*")
        ? OffsetDateTime.parse(time).toInstant()
        : LocalDateTime.parse(time).toInstant(ZoneOffset.UTC);
  }

  private static Optional<Duration> findLength(String text) {
    Matcher match = LENGTH.matcher(text);
    if (!match.matches()) {
      return Optional.empty();
    }
    long count = Long.parseLong(match.group(1));
    return Optional.of(
        switch (match.group(2)) {
          case "s" -> Duration.ofSeconds(count);
          case "m" -> Duration.ofMinutes(count);
          case "h" -> Duration.ofHours(count);
          case "d" -> Duration.ofDays(count);
          default -> Duration.ofDays(7 * count);
        });
  }
}
