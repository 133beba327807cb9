package dev.writ.policy.bundle;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;

/** Undoes what editors do to a file: its encoding, byte-order marks and line ends. */
final class SavedText {
  private static final char BYTE_ORDER_MARK = 0xFEFF;

  private SavedText() {}

  /** The text with LF line ends. Decoding its UTF-8 form gives the same text again. */
  static String decode(String path, byte[] content) throws BundleRejected {
    CharBuffer chars = CharBuffer.allocate(content.length);
    boolean malformed =
        encodingOf(content).newDecoder().decode(ByteBuffer.wrap(content), chars, true).isError();
    chars.flip();
    while (chars.hasRemaining() && chars.charAt(0) == BYTE_ORDER_MARK) {
      chars.get();
    }
    String text = chars.toString().replace("\r\n", "\n").replace('\r', '\n');
    int nul = text.indexOf(0);
    if (malformed || nul >= 0) {
      int line = lineAt(text, nul >= 0 ? nul : text.length());
      throw new BundleRejected(
          new Fault(path, line, "this line is not UTF-8 text; save the file as UTF-8"));
    }
    return text;
  }

  static int lineAt(String text, int offset) {
    return 1 + (int) text.chars().limit(offset).filter(c -> c == '\n').count();
  }

  /** UTF-16 shows in its byte-order mark or, without one, in the zero half of an ASCII letter. */
  private static Charset encodingOf(byte[] content) {
    if (content.length < 2) {
      return UTF_8;
    }
    int first = content[0] & 0xFF;
    int second = content[1] & 0xFF;
    if ((first == 0xFF && second == 0xFE) || second == 0) {
      return UTF_16LE;
    }
    return (first == 0xFE && second == 0xFF) || first == 0 ? UTF_16BE : UTF_8;
  }
}
