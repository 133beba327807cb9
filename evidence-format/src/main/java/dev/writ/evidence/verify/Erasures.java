package dev.writ.evidence.verify;

import dev.writ.evidence.record.Erasure;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The ranges of each {@code body.erased} record, arranged for quick look-up. */
final class Erasures {
  private static final class Ranges {
    /** Sorted. */
    final long[] firsts;

    /** The furthest that this range or any before it reaches. */
    final long[] reaches;

    Ranges(Erasure erasure) {
      List<Erasure.Range> sorted = new ArrayList<>(erasure.records());
      sorted.sort(
          Comparator.comparingLong(Erasure.Range::first).thenComparingLong(Erasure.Range::last));
      firsts = sorted.stream().mapToLong(Erasure.Range::first).toArray();
      reaches = sorted.stream().mapToLong(Erasure.Range::last).toArray();
      for (int i = 1; i < reaches.length; i++) {
        reaches[i] = Math.max(reaches[i], reaches[i - 1]);
      }
    }

    boolean cover(long index) {
      int found = Arrays.binarySearch(firsts, index);
      int before = -found - 2;
      return found >= 0 || (before >= 0 && reaches[before] >= index);
    }
  }

  private final Map<Long, Ranges> byIndex = new HashMap<>();

  void add(long index, Erasure erasure) {
    byIndex.put(index, new Ranges(erasure));
  }

  void requireCovered(long record, long by) throws Finding {
    Ranges ranges = byIndex.get(by);
    if (by <= record || ranges == null || !ranges.cover(record)) {
      throw Finding.altered(
          record, "has a part marked as erased by record " + by + ", which did not erase it");
    }
  }
}
