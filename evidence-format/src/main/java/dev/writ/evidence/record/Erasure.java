package dev.writ.evidence.record;

import java.util.ArrayList;
import java.util.List;

/** What an erasure keeps: the records whose parts it destroyed. */
public record Erasure(List<Range> records) {
  public static final String TYPE = "body.erased";

  /** The indexes from {@code first} to {@code last}, both included. */
  public record Range(long first, long last) {
    public Range {
      if (first < 0 || last < first) {
        throw new IllegalArgumentException(first + " to " + last + " is not a range of records");
      }
    }
  }

  public Erasure {
    records = List.copyOf(records);
  }

  public static Erasure from(Kept kept) {
    List<Range> ranges = new ArrayList<>();
    for (List<?> pair : kept.requireList("records", List.class)) {
      if (pair.size() == 2
          && pair.get(0) instanceof Long first
          && pair.get(1) instanceof Long last) {
        ranges.add(new Range(first, last));
      } else {
        throw new IllegalArgumentException("an erased range is not a pair of indexes");
      }
    }
    return new Erasure(ranges);
  }

  public Kept kept() {
    return Kept.NONE.with(
        "records", records.stream().map(range -> List.of(range.first(), range.last())).toList());
  }

  public boolean covers(long index) {
    for (Range range : records) {
      if (range.first() <= index && index <= range.last()) {
        return true;
      }
    }
    return false;
  }
}
