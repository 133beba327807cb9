package dev.writ.domain.time;

import dev.writ.domain.problem.Problem;
import dev.writ.domain.problem.ProblemCode;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;

/** Times as callers give them and as the ledger stores them. */
public final class Timestamps {

  private static final Instant FIRST = Instant.parse("0001-01-01T00:00:00Z");
  private static final Instant LAST = Instant.parse("9999-12-31T23:59:59.999999999Z");

  private Timestamps() {}

  /** Reads an RFC 3339 time that a caller gave as {@code member}. */
  public static Instant parse(String member, String text) {
    try {
      // In a query string, the plus of an unescaped offset arrives as a space.
      Instant time = OffsetDateTime.parse(text.replace(' ', '+')).toInstant();
      if (time.isBefore(FIRST) || time.isAfter(LAST)) {
        throw new DateTimeParseException("the year must have four digits", text, 0);
      }
      return time;
    } catch (DateTimeParseException e) {
      throw ProblemCode.INVALID.because(
          member + " must be a time like 2026-03-01T09:30:00Z, not " + Problem.quote(text), e);
    }
  }

  /** Nanoseconds since 1970, clamped to the years that 64 bits can hold. */
  public static long nanos(Instant time) {
    try {
      return ChronoUnit.NANOS.between(Instant.EPOCH, time);
    } catch (ArithmeticException outOfRange) {
      return time.isAfter(Instant.EPOCH) ? Long.MAX_VALUE : Long.MIN_VALUE;
    }
  }

  public static Instant ofNanos(long nanos) {
    return Instant.EPOCH.plusNanos(nanos);
  }
}
