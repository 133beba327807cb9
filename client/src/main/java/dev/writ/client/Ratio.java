package dev.writ.client;

import java.math.BigDecimal;
import java.util.Optional;

/**
 * A quotient with its terms.
 *
 * @param value empty if there is nothing to divide by
 * @param unknown the cases left out of both terms, because the evidence does not say
 */
public record Ratio(Optional<BigDecimal> value, long numerator, long denominator, long unknown) {
  static Ratio read(Document document, String pointer) {
    return new Ratio(
        document.findDecimal(pointer + "/value"),
        document.number(pointer + "/numerator"),
        document.number(pointer + "/denominator"),
        document.number(pointer + "/unknown"));
  }
}
