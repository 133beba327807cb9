package dev.writ.domain.budget;

import dev.writ.domain.json.Members;
import java.math.BigDecimal;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Limits on spending; what is null is unlimited. */
public record Budget(@Nullable Money cost, @Nullable Long tokens, @Nullable Long steps) {
  private static final long MAX = 1_000_000_000_000_000L;

  public static Budget read(Members budget) {
    budget.only("cost", "tokens", "steps");
    Budget read =
        new Budget(
            budget.findObject("cost").map(Money::read).orElse(null),
            budget.findWhole("tokens", 0, MAX).orElse(null),
            budget.findWhole("steps", 0, MAX).orElse(null));
    if (read.cost == null && read.tokens == null && read.steps == null) {
      throw budget.invalid("cost", "or tokens or steps must be given");
    }
    return read;
  }

  /**
   * Why {@code wanted} does not fit on top of {@code used}, if it does not. A limit that is used up
   * stops even an action that reserves none of it, or reserving nothing would be a way round.
   */
  public Optional<String> shortfall(Usage used, Usage wanted) {
    return count("steps", steps, used.steps(), wanted.steps())
        .or(() -> count("tokens", tokens, used.tokens(), wanted.tokens()))
        .or(() -> cost == null ? Optional.empty() : money(cost, used, wanted));
  }

  /** A currency of this usage that the cost limit cannot count, since Writ converts nothing. */
  public Optional<String> uncovered(Usage usage) {
    return usage.cost().keySet().stream()
        .filter(other -> cost != null && !other.equals(cost.currency()))
        .findFirst();
  }

  private static Optional<String> count(String unit, @Nullable Long limit, long used, long wanted) {
    return limit == null
        ? Optional.empty()
        : compare(
            unit, BigDecimal.valueOf(limit), BigDecimal.valueOf(used), BigDecimal.valueOf(wanted));
  }

  private Optional<String> money(Money limit, Usage used, Usage wanted) {
    String currency = limit.currency();
    return uncovered(wanted)
        .map(other -> "is in " + currency + ", and cannot cover a cost in " + other)
        .or(
            () ->
                compare(currency, limit.amount(), used.costIn(currency), wanted.costIn(currency)));
  }

  private static Optional<String> compare(
      String unit, BigDecimal limit, BigDecimal used, BigDecimal wanted) {
    String size = "of " + limit.toPlainString() + " " + unit;
    if (used.compareTo(limit) >= 0) {
      return Optional.of(size + " is used up");
    }
    if (used.add(wanted).compareTo(limit) > 0) {
      return Optional.of(
          "%1$s has %2$s %4$s left, and this check reserves %3$s %4$s"
              .formatted(size, limit.subtract(used).toPlainString(), wanted.toPlainString(), unit));
    }
    return Optional.empty();
  }
}
