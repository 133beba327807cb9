package dev.writ.cli.shell;

import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.function.IntPredicate;

/** Forms of text for showing to people. */
public final class Text {
  private static final DateTimeFormatter SECONDS =
      DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss'Z'", Locale.ROOT).withZone(ZoneOffset.UTC);
  private static final int ZERO_WIDTH_NON_JOINER = 0x200C;
  private static final int ZERO_WIDTH_JOINER = 0x200D;

  private Text() {}

  /** Escapes whatever could move the cursor, turn the line round, or hide in it. */
  public static String safe(String text) {
    return escape(text, Text::unsafe);
  }

  /** The same JSON value, with nothing unsafe in its strings. */
  static String safeJson(String json) {
    return escape(json, c -> c >= ' ' && unsafe(c)).replace('\r', ' ');
  }

  /** The same JSON value, without the lone surrogates that UTF-8 has no form for. */
  static String encodableJson(String json) {
    return escape(json, c -> Character.getType(c) == Character.SURROGATE);
  }

  /** One word of a POSIX shell command. */
  public static String shellWord(String word) {
    return word.matches("[\\w@%+=:,./-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
  }

  /** At most {@code length} characters, ending in an ellipsis if some are left out. */
  public static String clip(String text, int length) {
    return text.codePointCount(0, text.length()) <= length
        ? text
        : text.substring(0, text.offsetByCodePoints(0, length - 1)) + "…";
  }

  /** Lines of at most {@code width}, as far as the spaces allow. */
  public static List<String> wrap(String text, int width) {
    List<String> lines = new ArrayList<>();
    String rest = text;
    while (rest.length() > width && rest.lastIndexOf(' ', width) > 0) {
      int space = rest.lastIndexOf(' ', width);
      lines.add(rest.substring(0, space));
      rest = rest.substring(space + 1);
    }
    lines.add(rest);
    return lines;
  }

  /** Such as "1 record" and "1,200 records". */
  public static String count(long count, String noun) {
    return String.format(Locale.ROOT, "%,d %s%s", count, noun, count == 1 ? "" : "s");
  }

  /** RFC 3339 in UTC, to the second. */
  public static String time(Instant time) {
    return SECONDS.format(time);
  }

  /** The spaces that fill a column of {@code width} after {@code text}. */
  public static String padding(Object text, int width) {
    return " ".repeat(Math.max(0, width - width(text)));
  }

  static int width(Object text) {
    String shown = safe(text.toString());
    return shown.codePointCount(0, shown.length());
  }

  private static boolean unsafe(int c) {
    return switch (Character.getType(c)) {
      case Character.CONTROL,
          Character.SURROGATE,
          Character.LINE_SEPARATOR,
          Character.PARAGRAPH_SEPARATOR ->
          true;
      // Emoji and several scripts are spelt with the joiners.
      case Character.FORMAT -> c != ZERO_WIDTH_JOINER && c != ZERO_WIDTH_NON_JOINER;
      default -> false;
    };
  }

  private static String escape(String text, IntPredicate needed) {
    if (text.codePoints().noneMatch(needed)) {
      return text;
    }
    StringBuilder result = new StringBuilder();
    text.codePoints()
        .forEach(
            c -> {
              if (!needed.test(c)) {
                result.appendCodePoint(c);
              } else if (c == '\n') {
                result.append("\\n");
              } else {
                for (char unit : Character.toChars(c)) {
                  result.append("\\u").append(HexFormat.of().toHexDigits(unit));
                }
              }
            });
    return result.toString();
  }
}
