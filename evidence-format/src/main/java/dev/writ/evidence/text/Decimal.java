package dev.writ.evidence.text;

import java.util.regex.Pattern;

/** Counts as C2SP writes them: ASCII digits with no sign and no leading zero. */
public final class Decimal {
  private static final Pattern DIGITS = Pattern.compile("0|[1-9][0-9]{0,18}");

  private Decimal() {}

  public static long parse(String text) {
    if (!DIGITS.matcher(text).matches() || Long.parseUnsignedLong(text) < 0) {
      throw new IllegalArgumentException(Excerpt.of(text) + " is not a decimal count");
    }
    return Long.parseLong(text);
  }
}
