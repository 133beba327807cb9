package dev.writ.evidence.record;

import dev.writ.evidence.text.Excerpt;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;

/** A header's time: RFC 3339 in UTC with nine fraction digits, so that text order is time order. */
public final class RecordTime {
  private static final String SHAPE = "0000-00-00T00:00:00.000000000Z";
  private static final Instant FIRST = Instant.parse(SHAPE.replace("-00", "-01"));
  private static final Instant LAST = Instant.parse("9999-12-31T23:59:59.999999999Z");

  private RecordTime() {}

  public static String format(Instant time) {
    if (time.isBefore(FIRST) || time.isAfter(LAST)) {
      throw new IllegalArgumentException("RFC 3339 cannot express the time " + time);
    }
    LocalDateTime utc = LocalDateTime.ofInstant(time, ZoneOffset.UTC);
    char[] text = SHAPE.toCharArray();
    put(text, 4, utc.getYear());
    put(text, 7, utc.getMonthValue());
    put(text, 10, utc.getDayOfMonth());
    put(text, 13, utc.getHour());
    put(text, 16, utc.getMinute());
    put(text, 19, utc.getSecond());
    put(text, 29, utc.getNano());
    return new String(text);
  }

  public static Instant parse(String text) {
    if (!hasShape(text)) {
      throw new IllegalArgumentException(Excerpt.of(text) + " is not a time like " + SHAPE);
    }
    try {
      return LocalDateTime.of(
              Integer.parseInt(text, 0, 4, 10),
              Integer.parseInt(text, 5, 7, 10),
              Integer.parseInt(text, 8, 10, 10),
              Integer.parseInt(text, 11, 13, 10),
              Integer.parseInt(text, 14, 16, 10),
              Integer.parseInt(text, 17, 19, 10),
              Integer.parseInt(text, 20, 29, 10))
          .toInstant(ZoneOffset.UTC);
    } catch (DateTimeException e) {
      throw new IllegalArgumentException("there is no such time as " + text, e);
    }
  }

  private static boolean hasShape(String text) {
    boolean fits = text.length() == SHAPE.length();
    for (int i = 0; fits && i < SHAPE.length(); i++) {
      char c = text.charAt(i);
      fits = SHAPE.charAt(i) == '0' ? c >= '0' && c <= '9' : c == SHAPE.charAt(i);
    }
    return fits;
  }

  private static void put(char[] text, int end, int number) {
    for (int at = end - 1, rest = number; rest > 0; at--, rest /= 10) {
      text[at] = (char) ('0' + rest % 10);
    }
  }
}
