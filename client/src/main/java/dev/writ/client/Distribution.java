package dev.writ.client;

import java.math.BigDecimal;
import java.util.Optional;

/**
 * Percentiles by nearest rank, which are empty if there are no values.
 *
 * @param exact false if there were so many values that the percentiles may be up to 1% too high
 */
public record Distribution(
    long count,
    Optional<BigDecimal> p50,
    Optional<BigDecimal> p90,
    Optional<BigDecimal> p95,
    Optional<BigDecimal> p99,
    Optional<BigDecimal> max,
    boolean exact) {

  static Distribution read(Document document, String pointer) {
    return new Distribution(
        document.number(pointer + "/count"),
        document.findDecimal(pointer + "/p50"),
        document.findDecimal(pointer + "/p90"),
        document.findDecimal(pointer + "/p95"),
        document.findDecimal(pointer + "/p99"),
        document.findDecimal(pointer + "/max"),
        document.flag(pointer + "/exact"));
  }
}
