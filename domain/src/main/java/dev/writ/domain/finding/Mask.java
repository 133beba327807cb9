package dev.writ.domain.finding;

import java.util.BitSet;

/** Replaces each run of hidden characters with one marker, which does not tell their number. */
final class Mask {
  static final String MARKER = "[masked]";

  private Mask() {}

  static String apply(String text, BitSet hidden) {
    if (hidden.isEmpty()) {
      return text;
    }
    var masked = new StringBuilder();
    int visible = 0;
    for (int next = hidden.nextSetBit(0); next >= 0; next = hidden.nextSetBit(visible)) {
      masked.append(text, visible, next).append(MARKER);
      visible = hidden.nextClearBit(next);
    }
    return masked.append(text, visible, text.length()).toString();
  }
}
