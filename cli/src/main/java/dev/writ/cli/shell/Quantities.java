package dev.writ.cli.shell;

import dev.writ.client.Money;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Duration;
import java.util.Locale;

/** Numbers with their units, for showing to people. */
public final class Quantities {
  private static final MathContext THREE_DIGITS = new MathContext(3);

  private Quantities() {}

  /** Exact, with thousands grouped. */
  public static String number(BigDecimal number) {
    return decimal(number, 0);
  }

  /** Exact, and 2.50 rather than 2.5. */
  public static String amount(BigDecimal amount) {
    return decimal(amount, amount.stripTrailingZeros().scale() > 0 ? 2 : 0);
  }

  public static String money(Money money) {
    return amount(money.amount()) + " " + money.currency();
  }

  /** To three significant digits, but with every digit before the point. */
  public static BigDecimal rounded(BigDecimal number) {
    int whole = number.precision() - number.scale();
    return number.round(whole > 3 ? new MathContext(whole) : THREE_DIGITS);
  }

  /** Such as 830 ms, 1.25 s, 4m 05s, 2h 30m and 3d 04h. */
  public static String length(Duration length) {
    if (length.toDays() > 0) {
      return pair("%dd %02dh", length.toDays(), length.toHoursPart());
    } else if (length.toHours() > 0) {
      return pair("%dh %02dm", length.toHours(), length.toMinutesPart());
    } else if (length.toMinutes() > 0) {
      return pair("%dm %02ds", length.toMinutes(), length.toSecondsPart());
    }
    BigDecimal millis = rounded(BigDecimal.valueOf(length.toNanos(), 6));
    return millis.intValue() < 1000
        ? number(millis) + " ms"
        : number(rounded(millis.movePointLeft(3))) + " s";
  }

  /** The same, from milliseconds. */
  public static String millis(BigDecimal millis) {
    long seconds = millis.longValue() / 1000;
    BigDecimal rest = millis.subtract(BigDecimal.valueOf(seconds * 1000));
    return length(Duration.ofSeconds(seconds, rest.movePointRight(6).longValue()));
  }

  private static String pair(String format, long large, int small) {
    return String.format(Locale.ROOT, format, large, small);
  }

  private static String decimal(BigDecimal number, int leastPlaces) {
    int places = Math.max(leastPlaces, number.stripTrailingZeros().scale());
    return String.format(Locale.ROOT, "%,." + places + "f", number);
  }
}
