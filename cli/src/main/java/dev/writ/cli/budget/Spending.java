package dev.writ.cli.budget;

import dev.writ.cli.shell.Quantities;
import dev.writ.cli.shell.Text;
import dev.writ.client.Budget;
import dev.writ.client.Money;
import dev.writ.client.Usage;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** What was used, set against its limits: "0.25 of 2.50 EUR, 1,200 tokens, 3 of 40 steps". */
public final class Spending {
  private Spending() {}

  /** Leaves out what is neither limited nor used, and is empty if that is everything. */
  public static String of(Usage used, Budget budget) {
    List<String> parts = new ArrayList<>();
    budget.cost().ifPresent(limit -> parts.add(cost(used, limit)));
    Optional<String> limited = budget.cost().map(Money::currency);
    used.cost().stream()
        .filter(cost -> !limited.equals(Optional.of(cost.currency())))
        .forEach(cost -> parts.add(Quantities.money(cost)));
    count(used.tokens(), budget.tokens(), "token").ifPresent(parts::add);
    count(used.steps(), budget.steps(), "step").ifPresent(parts::add);
    return String.join(", ", parts);
  }

  /** Whether the budget now denies every check. */
  static boolean usedUp(Usage used, Budget budget) {
    return budget.steps().filter(limit -> used.steps() >= limit).isPresent()
        || budget.tokens().filter(limit -> used.tokens() >= limit).isPresent()
        || budget.cost().filter(limit -> usedUp(used, limit)).isPresent();
  }

  private static boolean usedUp(Usage used, Money limit) {
    return amount(used, limit).compareTo(limit.amount()) >= 0
        || used.cost().stream().anyMatch(cost -> !cost.currency().equals(limit.currency()));
  }

  private static String cost(Usage used, Money limit) {
    return Quantities.amount(amount(used, limit)) + " of " + Quantities.money(limit);
  }

  private static BigDecimal amount(Usage used, Money limit) {
    return used.cost().stream()
        .filter(cost -> cost.currency().equals(limit.currency()))
        .map(Money::amount)
        .reduce(BigDecimal.ZERO, BigDecimal::add);
  }

  private static Optional<String> count(long used, Optional<Long> limit, String noun) {
    return limit
        .map(most -> Quantities.number(BigDecimal.valueOf(used)) + " of " + Text.count(most, noun))
        .or(() -> used == 0 ? Optional.empty() : Optional.of(Text.count(used, noun)));
  }
}
