package dev.writ.cli.report;

import static java.util.stream.Collectors.joining;

import dev.writ.cli.shell.Quantities;
import dev.writ.client.Money;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Optional;

/** A report's figures, rounded for reading. Unknown is said in so many words. */
final class Figures {
  static final String UNKNOWN = "unknown";

  private static final BigDecimal HUNDRED = BigDecimal.valueOf(100);

  private Figures() {}

  /** Rounding never makes a rare thing 0%, nor an incomplete one 100%. */
  static String percent(Optional<BigDecimal> fraction) {
    return fraction.map(value -> percent(value.multiply(HUNDRED)) + "%").orElse(UNKNOWN);
  }

  private static String percent(BigDecimal exact) {
    BigDecimal shown = exact.setScale(1, RoundingMode.HALF_UP);
    if (shown.signum() == 0 && exact.signum() > 0) {
      return "<0.1";
    }
    boolean almostAll = shown.compareTo(HUNDRED) == 0 && exact.compareTo(HUNDRED) < 0;
    return almostAll ? ">99.9" : Quantities.number(shown);
  }

  static String time(Optional<BigDecimal> millis) {
    return millis.map(Quantities::millis).orElse(UNKNOWN);
  }

  static String count(long count) {
    return Quantities.number(BigDecimal.valueOf(count));
  }

  static String number(BigDecimal number) {
    return Quantities.number(Quantities.rounded(number));
  }

  /** To the cent, or to three significant digits where that is finer. */
  static String amount(BigDecimal amount) {
    return Quantities.amount(
        amount.abs().compareTo(BigDecimal.ONE) < 0
            ? Quantities.rounded(amount)
            : amount.setScale(2, RoundingMode.HALF_UP));
  }

  static String money(List<Money> amounts) {
    return amounts.isEmpty()
        ? "0"
        : amounts.stream()
            .map(money -> amount(money.amount()) + " " + money.currency())
            .collect(joining(" + "));
  }
}
