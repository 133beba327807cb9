package dev.writ.evidence.text;

import java.util.Arrays;
import java.util.Base64;

/** Standard, padded base64 in which bytes have one spelling, so no changed character is missed. */
public final class StrictBase64 {
  private StrictBase64() {}

  public static String encode(byte[] bytes) {
    return Base64.getEncoder().encodeToString(bytes);
  }

  /** Refuses missing padding and stray bits in the last character, which the JDK lets pass. */
  public static byte[] decode(String text) {
    byte[] bytes;
    try {
      bytes = Base64.getDecoder().decode(text);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(Excerpt.of(text) + " is not base64", e);
    }
    int tail = bytes.length % 3;
    if (tail != 0
        && !text.endsWith(encode(Arrays.copyOfRange(bytes, bytes.length - tail, bytes.length)))) {
      throw new IllegalArgumentException(Excerpt.of(text) + " is not canonical base64");
    }
    return bytes;
  }
}
