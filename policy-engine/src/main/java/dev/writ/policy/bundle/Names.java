package dev.writ.policy.bundle;

import dev.writ.evidence.tree.Hash;
import java.nio.ByteBuffer;
import java.security.MessageDigest;

/**
 * A positive number for each name, in twelve bytes a slot however long the name is: a map of the
 * keys themselves would outgrow the file. A name is known by 63 bits of its SHA-256, so among a
 * million, two are taken for one about once in twenty million files, and that file is refused.
 */
final class Names {
  static final int ABSENT = 0;

  /** For a map and those around it together. It fits a table of 24 MiB. */
  static final int MAX_KEYS = 1_500_000;

  static final String TOO_MANY_KEYS =
      "this map, with those around it, is past the limit of "
          + MAX_KEYS
          + " keys; split it into several, or use a list";

  private static final ThreadLocal<MessageDigest> SHA_256 =
      ThreadLocal.withInitial(Hash::newDigest);

  private long[] prints = new long[4];
  private int[] numbers = new int[4];
  private int size;

  int size() {
    return size;
  }

  int get(String name) {
    return numbers[slotOf(printOf(name))];
  }

  /** Returns the number that the name had before. */
  int put(String name, int number) {
    long print = printOf(name);
    int slot = slotOf(print);
    int before = numbers[slot];
    prints[slot] = print;
    numbers[slot] = number;
    if (before == ABSENT && ++size > prints.length / 4 * 3) {
      grow();
    }
    return before;
  }

  private int slotOf(long print) {
    int mask = prints.length - 1;
    int slot = (int) print & mask;
    while (prints[slot] != 0 && prints[slot] != print) {
      slot = (slot + 1) & mask;
    }
    return slot;
  }

  private void grow() {
    long[] oldPrints = prints;
    int[] oldNumbers = numbers;
    prints = new long[2 * oldPrints.length];
    numbers = new int[prints.length];
    for (int old = 0; old < oldPrints.length; old++) {
      if (oldPrints[old] != 0) {
        int slot = slotOf(oldPrints[old]);
        prints[slot] = oldPrints[old];
        numbers[slot] = oldNumbers[old];
      }
    }
  }

  /** Never zero, which marks a free slot. */
  private static long printOf(String name) {
    byte[] chars = new byte[2 * name.length()];
    ByteBuffer.wrap(chars).asCharBuffer().put(name);
    return ByteBuffer.wrap(SHA_256.get().digest(chars)).getLong() | Long.MIN_VALUE;
  }
}
