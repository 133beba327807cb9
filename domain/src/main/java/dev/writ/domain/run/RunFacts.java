package dev.writ.domain.run;

import dev.writ.domain.decision.Decision;
import java.math.BigDecimal;
import java.util.Optional;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * What a run has done so far: {@code input.writ.run}. Its size is bounded, so a check costs the
 * same however long the run has been.
 *
 * @param counts allowed actions, by name
 * @param denials how often the policy has denied
 */
public record RunFacts(
    String id,
    SortedSet<String> labels,
    SortedMap<String, BigDecimal> totals,
    SortedMap<String, Long> counts,
    long denials) {

  private static final int MAX_NAMES = 256;
  private static final int MAX_ACTIONS = 1024;

  public static RunFacts ofNewRun(String id) {
    return new RunFacts(id, new TreeSet<>(), new TreeMap<>(), new TreeMap<>(), 0);
  }

  /** The facts once the policy has made this decision about {@code action}. */
  public RunFacts after(String action, Decision decision) {
    return switch (decision.effect()) {
      case ALLOW -> afterAllowing(action, decision);
      case DENY -> new RunFacts(id, labels, totals, counts, denials + 1);
      case REQUIRE_APPROVAL -> this;
    };
  }

  /** How many labels, totals and counts there are. */
  public int names() {
    return labels.size() + totals.size() + counts.size();
  }

  /** The bound that these facts have passed, if any. */
  public Optional<String> overflow() {
    if (labels.size() > MAX_NAMES || totals.size() > MAX_NAMES) {
      return Optional.of(MAX_NAMES + " labels and " + MAX_NAMES + " totals");
    }
    return counts.size() > MAX_ACTIONS
        ? Optional.of(MAX_ACTIONS + " different actions")
        : Optional.empty();
  }

  private RunFacts afterAllowing(String action, Decision decision) {
    RunFacts next =
        new RunFacts(
            id, new TreeSet<>(labels), new TreeMap<>(totals), new TreeMap<>(counts), denials);
    next.labels.addAll(decision.labels());
    decision.totals().forEach((name, amount) -> next.totals.merge(name, amount, BigDecimal::add));
    next.counts.merge(action, 1L, Long::sum);
    return next;
  }
}
