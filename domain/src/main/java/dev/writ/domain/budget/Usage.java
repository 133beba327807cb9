package dev.writ.domain.budget;

import java.math.BigDecimal;
import java.util.Collections;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** An amount of everything that budgets limit. Currencies are kept apart, never converted. */
public record Usage(long steps, long tokens, SortedMap<String, BigDecimal> cost) {
  public static final Usage NONE = new Usage(0, 0, Collections.emptySortedMap());
  public static final Usage ONE_STEP = new Usage(1, 0, Collections.emptySortedMap());

  /** The most tokens in one report or reservation, which keeps every sum far from overflow. */
  public static final long MAX_TOKENS = 10_000_000_000L;

  /** What is unknown adds nothing. */
  public static Usage of(@Nullable Long tokens, @Nullable Money cost) {
    SortedMap<String, BigDecimal> costs = new TreeMap<>();
    if (cost != null && cost.amount().signum() != 0) {
      costs.put(cost.currency(), cost.amount());
    }
    return new Usage(0, tokens == null ? 0 : tokens, costs);
  }

  public Usage plus(Usage other) {
    SortedMap<String, BigDecimal> sum = new TreeMap<>(cost);
    other.cost.forEach((currency, amount) -> sum.merge(currency, amount, BigDecimal::add));
    sum.values().removeIf(amount -> amount.signum() == 0);
    sum.replaceAll((currency, amount) -> amount.stripTrailingZeros());
    return new Usage(steps + other.steps, Math.addExact(tokens, other.tokens), sum);
  }

  public Usage minus(Usage other) {
    SortedMap<String, BigDecimal> negated = new TreeMap<>(other.cost);
    negated.replaceAll((currency, amount) -> amount.negate());
    return plus(new Usage(-other.steps, -other.tokens, negated));
  }

  public BigDecimal costIn(String currency) {
    return cost.getOrDefault(currency, BigDecimal.ZERO);
  }
}
