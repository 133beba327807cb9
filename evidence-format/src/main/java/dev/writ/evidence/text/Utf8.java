package dev.writ.evidence.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;

/** UTF-8 without the JDK's silent substitutions, which would give two texts the same bytes. */
public final class Utf8 {
  private Utf8() {}

  public static String decode(byte[] bytes, int offset, int length) {
    try {
      return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes, offset, length)).toString();
    } catch (CharacterCodingException e) {
      throw new IllegalArgumentException("the text is not UTF-8", e);
    }
  }

  /** Returns the text, unless it holds a lone surrogate, which UTF-8 cannot express. */
  public static String requireEncodable(String text) {
    for (int i = 0; i < text.length(); ) {
      int codePoint = text.codePointAt(i);
      if (codePoint >= Character.MIN_SURROGATE && codePoint <= Character.MAX_SURROGATE) {
        throw new IllegalArgumentException(Excerpt.of(text) + " holds a lone surrogate");
      }
      i += Character.charCount(codePoint);
    }
    return text;
  }

  /**
   * Undoes what saving does to a text file: a byte-order mark, CRLF, more or fewer last newlines.
   */
  public static String asWritten(String saved) {
    String text = saved.replace("\r\n", "\n");
    int start = text.startsWith("\uFEFF") ? 1 : 0;
    int end = text.length();
    while (end > start && text.charAt(end - 1) == '\n') {
      end--;
    }
    return text.substring(start, end) + "\n";
  }
}
