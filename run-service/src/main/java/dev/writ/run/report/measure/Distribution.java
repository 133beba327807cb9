package dev.writ.run.report.measure;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * Times in milliseconds, by nearest rank.
 *
 * @param exact false if a percentile may be up to 1% too high
 */
@JsonInclude
public record Distribution(
    long count,
    @Nullable BigDecimal p50,
    @Nullable BigDecimal p90,
    @Nullable BigDecimal p95,
    @Nullable BigDecimal p99,
    @Nullable BigDecimal max,
    boolean exact) {

  public static final Distribution EMPTY = new Distribution(0, null, null, null, null, null, true);
}
