package dev.writ.evidence.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.writ.evidence.text.Utf8;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Writes the part of RFC 8785 that headers use: all of JSON but numbers other than safe integers.
 *
 * <p>A value is a {@code String}, {@code Long}, {@code Boolean}, {@link Null}, {@code List} or a
 * {@code Map} with string keys.
 */
public final class CanonicalJson {
  /** The largest integer that every JSON reader keeps exact. */
  public static final long MAX_SAFE_INTEGER = (1L << 53) - 1;

  /** How deeply objects and arrays may nest. */
  public static final int MAX_DEPTH = 64;

  /** JSON's {@code null}. */
  public enum Null {
    NULL
  }

  private final StringBuilder out = new StringBuilder(768);
  private boolean needsComma;
  private int depth;

  public static byte[] encode(Object value) {
    return new CanonicalJson().value(value).toBytes();
  }

  /** Reads an object, and refuses any bytes but those that {@link #encode} would give for it. */
  public static Map<String, Object> decodeObject(byte[] bytes) {
    return new CanonicalReader(bytes).document();
  }

  public static long requireSafe(long number) {
    if (number > MAX_SAFE_INTEGER || number < -MAX_SAFE_INTEGER) {
      throw new IllegalArgumentException(number + " is beyond the safe integers, 2^53-1");
    }
    return number;
  }

  /** Opens an object. The caller must add its members in the order of their names. */
  public CanonicalJson beginObject() {
    return open('{');
  }

  public CanonicalJson endObject() {
    return close('}');
  }

  public CanonicalJson beginArray() {
    return open('[');
  }

  public CanonicalJson endArray() {
    return close(']');
  }

  public CanonicalJson name(String name) {
    value(name);
    out.append(':');
    needsComma = false;
    return this;
  }

  public CanonicalJson value(Object value) {
    if (value instanceof Map<?, ?> members) {
      beginObject();
      // String's natural order is by UTF-16 code unit, as RFC 8785 asks.
      new TreeMap<Object, Object>(members).forEach((name, item) -> name((String) name).value(item));
      return endObject();
    }
    if (value instanceof List<?> items) {
      beginArray();
      items.forEach(this::value);
      return endArray();
    }
    separate();
    if (value instanceof String text) {
      quote(Utf8.requireEncodable(text));
    } else if (value instanceof Long number) {
      out.append(requireSafe(number));
    } else if (value instanceof Boolean flag) {
      out.append(flag.booleanValue());
    } else if (value == Null.NULL) {
      out.append("null");
    } else {
      throw new IllegalArgumentException("a header cannot hold a " + value.getClass().getName());
    }
    needsComma = true;
    return this;
  }

  public byte[] toBytes() {
    return out.toString().getBytes(UTF_8);
  }

  /** The one spelling of a character that must be escaped, or null if it stands for itself. */
  static @Nullable String escape(char c) {
    if (c >= ' ') {
      return c == '"' ? "\\\"" : c == '\\' ? "\\\\" : null;
    }
    return switch (c) {
      case '\b' -> "\\b";
      case '\t' -> "\\t";
      case '\n' -> "\\n";
      case '\f' -> "\\f";
      case '\r' -> "\\r";
      default -> "\\u" + HexFormat.of().toHexDigits(c);
    };
  }

  private void quote(String text) {
    out.append('"');
    int written = 0;
    for (int i = 0; i < text.length(); i++) {
      String escape = escape(text.charAt(i));
      if (escape != null) {
        out.append(text, written, i).append(escape);
        written = i + 1;
      }
    }
    out.append(text.substring(written)).append('"');
  }

  private CanonicalJson open(char bracket) {
    if (++depth > MAX_DEPTH) {
      throw new IllegalArgumentException("a header may nest only " + MAX_DEPTH + " deep");
    }
    separate();
    out.append(bracket);
    needsComma = false;
    return this;
  }

  private CanonicalJson close(char bracket) {
    depth--;
    out.append(bracket);
    needsComma = true;
    return this;
  }

  private void separate() {
    if (needsComma) {
      out.append(',');
    }
  }
}
