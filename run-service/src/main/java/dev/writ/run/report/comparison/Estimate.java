package dev.writ.run.report.comparison;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.writ.domain.json.Choices;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/**
 * What a sample says about a quantity, to six significant digits.
 *
 * @param note why the value or its interval is missing
 */
@JsonInclude
public record Estimate(
    @Nullable BigDecimal value,
    @Nullable BigDecimal low,
    @Nullable BigDecimal high,
    Sign sign,
    @Nullable String note) {

  /** Which side of zero the whole interval is on. */
  public enum Sign {
    POSITIVE,
    NEGATIVE,
    CANNOT_TELL;

    @JsonValue
    public String json() {
      return Choices.spell(this);
    }
  }

  private static final MathContext DIGITS = new MathContext(6, RoundingMode.HALF_EVEN);

  /** Money has no more places than this, so what lies beyond is floating point's noise. */
  private static final int PLACES = 12;

  static Estimate of(Interval interval) {
    BigDecimal low = round(interval.low());
    BigDecimal high = round(interval.high());
    Sign sign =
        low.signum() > 0 ? Sign.POSITIVE : high.signum() < 0 ? Sign.NEGATIVE : Sign.CANNOT_TELL;
    return new Estimate(round(interval.value()), low, high, sign, null);
  }

  static Estimate unbounded(double value, String why) {
    return new Estimate(round(value), null, null, Sign.CANNOT_TELL, why);
  }

  static Estimate unknown(String why) {
    return new Estimate(null, null, null, Sign.CANNOT_TELL, why);
  }

  private static BigDecimal round(double value) {
    return BigDecimal.valueOf(value)
        .setScale(PLACES, RoundingMode.HALF_EVEN)
        .round(DIGITS)
        .stripTrailingZeros();
  }
}
