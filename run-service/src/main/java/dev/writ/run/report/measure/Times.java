package dev.writ.run.report.measure;

import java.math.BigDecimal;
import java.util.Arrays;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.PackedHistogram;
import org.jspecify.annotations.Nullable;

/** Any number of times in a few kilobytes: the values themselves at first, then a histogram. */
public final class Times {
  static final int MAX_EXACT = 500;
  private static final int SIGNIFICANT_DIGITS = 2;

  private long[] values = {};
  private @Nullable Histogram histogram;
  private long count;
  private long max;
  private BigDecimal totalMs = BigDecimal.ZERO;

  public void add(long micros) {
    if (count == MAX_EXACT) {
      histogram = new PackedHistogram(SIGNIFICANT_DIGITS);
      Arrays.stream(values).forEach(histogram::recordValue);
      values = new long[0];
    }
    if (histogram != null) {
      histogram.recordValue(micros);
    } else {
      if (count == values.length) {
        values = Arrays.copyOf(values, Math.min(2 * values.length + 1, MAX_EXACT));
      }
      values[(int) count] = micros;
    }
    count++;
    max = Math.max(max, micros);
    totalMs = totalMs.add(Decimals.millis(micros));
  }

  /** Exact, however many times there are. Null if there are none. */
  public @Nullable BigDecimal totalMs() {
    return count == 0 ? null : totalMs.stripTrailingZeros();
  }

  public Distribution distribution() {
    if (count == 0) {
      return Distribution.EMPTY;
    }
    if (histogram == null) {
      Arrays.sort(values, 0, (int) count);
    }
    return new Distribution(
        count, at(50), at(90), at(95), at(99), Decimals.millis(max), histogram == null);
  }

  private BigDecimal at(int percent) {
    long rank = (percent * count + 99) / 100;
    // Half a rank below, so that the histogram's floating point cannot round up to the next.
    return Decimals.millis(
        histogram == null
            ? values[(int) rank - 1]
            : Math.min(max, histogram.getValueAtPercentile(100 * (rank - 0.5) / count)));
  }
}
