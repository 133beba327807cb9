package dev.writ.run.report.measure;

import java.math.BigDecimal;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/** How a report rounds. Sums are never rounded; only quotients are. */
public final class Decimals {
  private static final int SHARE_PLACES = 6;
  private static final int AMOUNT_PLACES = 12;

  private Decimals() {}

  /** Null for a share of nothing. */
  public static @Nullable BigDecimal share(BigDecimal part, BigDecimal whole) {
    return whole.signum() == 0 ? null : divide(part, whole, SHARE_PLACES);
  }

  public static BigDecimal each(BigDecimal amount, long count) {
    return divide(amount, BigDecimal.valueOf(count), AMOUNT_PLACES);
  }

  public static BigDecimal millis(long micros) {
    return BigDecimal.valueOf(micros, 3).stripTrailingZeros();
  }

  private static BigDecimal divide(BigDecimal dividend, BigDecimal divisor, int places) {
    return dividend.divide(divisor, places, RoundingMode.HALF_EVEN).stripTrailingZeros();
  }
}
