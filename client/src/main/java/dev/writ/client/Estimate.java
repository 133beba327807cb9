package dev.writ.client;

import java.math.BigDecimal;
import java.util.Optional;

/**
 * A figure with its confidence interval.
 *
 * @param note why the value or the interval is empty, if one is
 */
public record Estimate(
    Optional<BigDecimal> value,
    Optional<BigDecimal> low,
    Optional<BigDecimal> high,
    Sign sign,
    Optional<String> note) {

  /** Which side of zero the whole interval is on. */
  public enum Sign {
    POSITIVE,
    NEGATIVE,
    CANNOT_TELL
  }

  static Estimate read(Document document, String pointer) {
    return new Estimate(
        document.findDecimal(pointer + "/value"),
        document.findDecimal(pointer + "/low"),
        document.findDecimal(pointer + "/high"),
        switch (document.text(pointer + "/sign")) {
          case "positive" -> Sign.POSITIVE;
          case "negative" -> Sign.NEGATIVE;
          default -> Sign.CANNOT_TELL;
        },
        document.findText(pointer + "/note"));
  }
}
