package dev.writ.client;

import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * An exact amount of one currency. Amounts that are equal in value are equal.
 *
 * @param currency an ISO 4217 code, such as {@code EUR}
 */
public record Money(BigDecimal amount, String currency) {
  public Money {
    amount = new BigDecimal(amount.stripTrailingZeros().toPlainString());
  }

  /** Such as {@code Money.of("2.50", "EUR")}. */
  public static Money of(String amount, String currency) {
    return new Money(new BigDecimal(amount), currency);
  }

  static Optional<Money> find(Document document, String pointer) {
    return document
        .findText(pointer + "/currency")
        .map(currency -> new Money(document.decimal(pointer + "/amount"), currency));
  }

  /** Reads amounts by currency: {@code {"EUR": 1.25}}. */
  static List<Money> list(Document document, String pointer) {
    return document.map(pointer, document::decimal).entrySet().stream()
        .map(entry -> new Money(entry.getValue(), entry.getKey()))
        .toList();
  }

  Map<String, Object> members() {
    return Members.NONE.with("amount", amount).with("currency", currency).values();
  }

  @Override
  public String toString() {
    return amount.toPlainString() + " " + currency;
  }
}
