package dev.writ.domain.budget;

import com.fasterxml.jackson.databind.JsonNode;
import dev.writ.domain.json.Members;
import dev.writ.domain.problem.Problem;
import java.math.BigDecimal;
import java.util.Currency;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** An exact amount of one currency. */
public record Money(BigDecimal amount, String currency) {
  private static final Pattern DECIMAL = Pattern.compile("[0-9]{1,15}(\\.[0-9]{1,40})?");
  private static final BigDecimal MAX = BigDecimal.TEN.pow(15);
  private static final int MAX_PLACES = 12;
  private static final Set<String> CURRENCIES =
      Currency.getAvailableCurrencies().stream()
          .map(Currency::getCurrencyCode)
          .collect(Collectors.toUnmodifiableSet());

  /** Amounts that are equal in value are equal. */
  public Money {
    amount = amount.stripTrailingZeros();
  }

  /** Reads {@code {"amount", "currency"}}. An amount may be a string, to pass through floats. */
  public static Money read(Members money) {
    String currency = money.only("amount", "currency").text("currency");
    if (!CURRENCIES.contains(currency)) {
      throw money.invalid(
          "currency", "must be an ISO 4217 code such as EUR, not " + Problem.quote(currency));
    }
    JsonNode given = money.find("amount").orElseThrow(() -> money.missing("amount"));
    boolean decimal = given.isNumber() || DECIMAL.matcher(given.asText()).matches();
    BigDecimal amount = decimal ? new BigDecimal(given.asText()).stripTrailingZeros() : MAX;
    if (amount.signum() < 0 || amount.compareTo(MAX) >= 0) {
      throw money.invalid("amount", "must be a decimal such as 0.25, not negative and under 10^15");
    }
    if (amount.scale() > MAX_PLACES) {
      throw money.invalid("amount", "has more than " + MAX_PLACES + " decimal places; round it");
    }
    return new Money(amount, currency);
  }

  @Override
  public String toString() {
    return amount.toPlainString() + " " + currency;
  }
}
