package dev.writ.evidence.verify;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** A growing table of fixed-width rows: no object for each row, and no copying as it grows. */
final class Rows {
  private static final int ROWS_PER_PAGE = 1024;

  private final int width;
  private final List<ByteBuffer> pages = new ArrayList<>();
  private int size;

  Rows(int width) {
    this.width = width;
  }

  int size() {
    return size;
  }

  /** Adds a row of zeros, and gives its number. */
  int add() {
    if (size % ROWS_PER_PAGE == 0) {
      pages.add(ByteBuffer.allocate(ROWS_PER_PAGE * width));
    }
    return size++;
  }

  /** A buffer positioned at a field of the row, until the next call. */
  ByteBuffer at(int row, int offset) {
    return pages.get(row / ROWS_PER_PAGE).position(row % ROWS_PER_PAGE * width + offset);
  }
}
