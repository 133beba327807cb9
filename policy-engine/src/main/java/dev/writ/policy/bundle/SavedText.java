package dev.writ.policy.bundle;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;

/** Undoes what editors do to a file: its encoding, byte-order marks and line ends. */
final class SavedText {
  private static final char BYTE_ORDER_MARK = 0xFEFF;
  private static final int PIECE = 16 * 1024;

  private final String path;
  private final Writer out;
  private int line = 1;
  private boolean begun;
  private boolean afterReturn;

  private SavedText(String path, Writer out) {
    this.path = path;
    this.out = out;
  }

  /** Writes the text as UTF-8 with LF line ends. Doing so a second time changes nothing. */
  static void normalise(String path, InputStream saved, OutputStream normal)
      throws IOException, BundleRejected {
    new SavedText(path, new OutputStreamWriter(normal, UTF_8)).copy(saved);
  }

  private void copy(InputStream saved) throws IOException, BundleRejected {
    byte[] start = saved.readNBytes(2);
    CharsetDecoder decoder = encodingOf(start).newDecoder();
    byte[] piece = new byte[PIECE];
    char[] text = new char[PIECE];
    ByteBuffer bytes = ByteBuffer.wrap(piece).put(start);
    for (boolean last = false; !last; bytes.compact()) {
      int count = saved.readNBytes(piece, bytes.position(), bytes.remaining());
      last = count < bytes.remaining();
      bytes.position(bytes.position() + count).flip();
      CharBuffer chars = CharBuffer.wrap(text);
      boolean malformed = decoder.decode(bytes, chars, last).isError();
      write(text, chars.position());
      if (malformed) {
        throw notText();
      }
    }
    out.flush();
  }

  private void write(char[] text, int length) throws IOException, BundleRejected {
    int kept = 0;
    for (int i = 0; i < length; i++) {
      char c = text[i];
      if (c == 0) {
        throw notText();
      }
      begun |= c != BYTE_ORDER_MARK;
      if (begun && !(afterReturn && c == '\n')) {
        boolean endsLine = c == '\r' || c == '\n';
        text[kept++] = endsLine ? '\n' : c;
        line += endsLine ? 1 : 0;
      }
      afterReturn = c == '\r';
    }
    out.write(text, 0, kept);
  }

  private BundleRejected notText() {
    return new BundleRejected(
        new Fault(path, line, "this line is not UTF-8 text; save the file as UTF-8"));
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
