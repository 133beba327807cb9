package dev.writ.domain.budget;

import static dev.writ.domain.Examples.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.writ.domain.json.Members;
import java.math.BigDecimal;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BudgetTest {
  private static final Budget BUDGET =
      Budget.read(
          Members.of("it", json("{'cost': {'amount': '0.30', 'currency': 'EUR'}, 'tokens': 100}")));

  @Test
  void moneyIsExact() {
    assertThat(BUDGET.shortfall(euros("0.1"), euros("0.2"))).isEmpty();
    assertThat(BUDGET.shortfall(euros("0.1"), euros("0.200000000001")))
        .contains("of 0.3 EUR has 0.2 EUR left, and this check reserves 0.200000000001 EUR");
  }

  @Test
  void aLimitThatIsUsedUpStopsWhatReservesNothing() {
    assertThat(BUDGET.shortfall(Usage.of(99L, null), Usage.ONE_STEP)).isEmpty();
    assertThat(BUDGET.shortfall(Usage.of(100L, null), Usage.ONE_STEP))
        .contains("of 100 tokens is used up");
  }

  @Test
  void anotherCurrencyCannotBeReservedAndOnceSpentBlocksNothing() {
    Usage dollars = Usage.of(null, new Money(BigDecimal.ONE, "USD"));

    assertThat(BUDGET.shortfall(Usage.NONE, dollars))
        .contains("is in EUR, and cannot cover a cost in USD");
    assertThat(BUDGET.shortfall(dollars, euros("0.3"))).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {'amount': -1, 'currency': 'EUR'}     | amount must be a decimal
          {'amount': '1,50', 'currency': 'EUR'} | amount must be a decimal
          {'amount': 1e15, 'currency': 'EUR'}   | amount must be a decimal
          {'amount': [], 'currency': 'EUR'}     | amount must be a decimal
          {'amount': 1e-13, 'currency': 'EUR'}  | more than 12 decimal places
          {'amount': 1, 'currency': 'eur'}      | currency must be an ISO 4217 code
          {'amount': 1}                         | currency is missing
          """)
  void doubtfulMoneyIsRefused(String money, String message) {
    assertThatThrownBy(() -> Money.read(Members.of("it", json(money))))
        .hasMessageContaining(message);
  }

  @Test
  void periodsStartAtMidnightUtc() {
    Instant lateInFebruary = Instant.parse("2028-02-29T23:59:59.999Z");

    assertThat(Period.DAY.start(lateInFebruary)).isEqualTo("2028-02-29");
    assertThat(Period.MONTH.start(lateInFebruary)).isEqualTo("2028-02-01");
    assertThat(Period.MONTH.start(lateInFebruary.plusMillis(1))).isEqualTo("2028-03-01");
  }

  private static Usage euros(String amount) {
    return Usage.of(null, new Money(new BigDecimal(amount), "EUR"));
  }
}
