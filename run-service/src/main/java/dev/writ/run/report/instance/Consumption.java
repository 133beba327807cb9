package dev.writ.run.report.instance;

import dev.writ.run.report.measure.Ratio;
import java.math.BigDecimal;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/** What one instance used of one resource, by unit. Only money has more than one unit. */
public final class Consumption {
  /** What a workflow uses up. */
  public enum Resource {
    COST,
    TOKENS,
    ENERGY
  }

  private final SortedMap<String, BigDecimal> amounts = new TreeMap<>();
  private boolean whole = true;
  private Ratio events = Ratio.NONE;

  /** Empty unless something was stated, if only a zero, and nothing was lost. */
  public Optional<SortedMap<String, BigDecimal>> amounts() {
    return whole && !amounts.isEmpty() ? Optional.of(amounts) : Optional.empty();
  }

  /** The events that stated an amount, of all events. */
  public Ratio events() {
    return events;
  }

  void add(String unit, BigDecimal amount) {
    amounts.merge(unit, amount, BigDecimal::add);
  }

  void countEvent(Ratio stated) {
    events = events.plus(stated);
  }

  void loseAmount() {
    whole = false;
  }
}
