package dev.writ.run.report.measure;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * A rate with the counts behind it.
 *
 * @param unknown the cases that are in neither term, because the evidence does not say
 */
@JsonInclude
@JsonPropertyOrder("value")
public record Ratio(long numerator, long denominator, long unknown) {
  public static final Ratio NONE = new Ratio(0, 0, 0);
  public static final Ratio UNKNOWN = new Ratio(0, 0, 1);

  /** One case. */
  public static Ratio of(boolean holds) {
    return new Ratio(holds ? 1 : 0, 1, 0);
  }

  public Ratio plus(Ratio other) {
    return new Ratio(
        numerator + other.numerator, denominator + other.denominator, unknown + other.unknown);
  }

  @JsonProperty
  public @Nullable BigDecimal value() {
    return Decimals.share(BigDecimal.valueOf(numerator), BigDecimal.valueOf(denominator));
  }
}
