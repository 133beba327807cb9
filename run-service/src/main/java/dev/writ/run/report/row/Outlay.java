package dev.writ.run.report.row;

import dev.writ.run.report.instance.Consumption;
import dev.writ.run.report.measure.Decimals;
import dev.writ.run.report.measure.Ratio;
import dev.writ.run.report.measure.Sample;
import java.math.BigDecimal;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * Sums what finished instances used of one resource. An instance of unknown amount is left out of
 * the successes as well as the total; to count its success would be to call it free.
 */
public final class Outlay {
  private final SortedMap<String, BigDecimal> totals = new TreeMap<>();
  private final Sample sample = new Sample();
  private Ratio coverage = Ratio.NONE;
  private Ratio events = Ratio.NONE;

  /** For money, the currencies. */
  public Set<String> units() {
    return Set.copyOf(totals.keySet());
  }

  /** The instances of known amount. Their amounts mean something only if there is one unit. */
  public Sample sample() {
    return sample;
  }

  void add(Consumption consumption, long actionsWithoutResult, boolean success) {
    events = events.plus(consumption.events()).plus(new Ratio(0, actionsWithoutResult, 0));
    coverage = coverage.plus(Ratio.of(consumption.amounts().isPresent()));
    consumption
        .amounts()
        .ifPresent(
            amounts -> {
              amounts.forEach((unit, amount) -> totals.merge(unit, amount, BigDecimal::add));
              sample.add(sum(amounts).doubleValue(), success);
            });
  }

  Row.Spent<Map<String, BigDecimal>> byUnit() {
    return spent(amounts -> amounts);
  }

  Row.Spent<BigDecimal> inOneUnit() {
    return spent(Outlay::sum);
  }

  private <T> Row.Spent<T> spent(Function<Map<String, BigDecimal>, T> shape) {
    long successes = sample.successes();
    return new Row.Spent<>(
        totals.isEmpty() ? null : shape.apply(each(BigDecimal::stripTrailingZeros)),
        successes == 0 ? null : shape.apply(each(total -> Decimals.each(total, successes))),
        coverage,
        events);
  }

  private Map<String, BigDecimal> each(UnaryOperator<BigDecimal> change) {
    Map<String, BigDecimal> changed = new TreeMap<>(totals);
    changed.replaceAll((unit, total) -> change.apply(total));
    return changed;
  }

  private static BigDecimal sum(Map<String, BigDecimal> amounts) {
    return amounts.values().stream().reduce(BigDecimal.ZERO, BigDecimal::add);
  }
}
