package dev.writ.evidence.tree;

import java.io.ByteArrayOutputStream;
import java.util.List;

/** A C2SP entry bundle: the leaves under one level-0 tile, each after its 16-bit length. */
public final class EntryBundle {
  public static final int MAX_ENTRY_BYTES = 0xFFFF;

  private EntryBundle() {}

  public static byte[] encode(List<byte[]> entries) {
    ByteArrayOutputStream bundle = new ByteArrayOutputStream();
    for (byte[] entry : entries) {
      if (entry.length > MAX_ENTRY_BYTES) {
        throw new IllegalArgumentException(
            "an entry of " + entry.length + " bytes is over the limit of " + MAX_ENTRY_BYTES);
      }
      bundle.write(entry.length >> 8);
      bundle.write(entry.length);
      bundle.writeBytes(entry);
    }
    return bundle.toByteArray();
  }
}
