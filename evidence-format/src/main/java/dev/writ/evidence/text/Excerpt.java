package dev.writ.evidence.text;

import java.util.HexFormat;

/** Text from an untrusted file, made safe to show in a message. */
public final class Excerpt {
  private static final int MAX_CHARS = 120;

  private Excerpt() {}

  /** Quotes the text's beginning, and escapes all but printable ASCII. */
  public static String of(String text) {
    StringBuilder out = new StringBuilder("\"");
    for (int i = 0; i < Math.min(text.length(), MAX_CHARS); i++) {
      char c = text.charAt(i);
      if (c >= ' ' && c <= '~' && c != '"') {
        out.append(c);
      } else {
        out.append("\\u").append(HexFormat.of().toHexDigits(c));
      }
    }
    return out.append(text.length() > MAX_CHARS ? "...\"" : "\"").toString();
  }
}
