package dev.writ.run.report.row;

import dev.writ.run.report.instance.Phase;
import dev.writ.run.report.instance.Timeline;
import dev.writ.run.report.measure.Decimals;
import dev.writ.run.report.measure.Times;
import java.math.BigDecimal;
import java.util.EnumMap;
import java.util.Map;

/** Sums instances' times into a latency budget. */
final class Latencies {
  private final Times wall = new Times();
  private final Times unaccounted = new Times();
  private final Map<Phase, Times> phases = new EnumMap<>(Phase.class);

  void add(Timeline.Split split) {
    wall.add(split.wall());
    unaccounted.add(split.unaccounted());
    split.phases().forEach((phase, micros) -> of(phase).add(micros));
  }

  Row.LatencyBudget budget() {
    return new Row.LatencyBudget(
        line(wall),
        line(of(Phase.CONTEXT_ASSEMBLY)),
        line(of(Phase.POLICY_EVALUATION)),
        line(of(Phase.MODEL_QUEUE)),
        line(of(Phase.MODEL_PREFILL)),
        line(of(Phase.MODEL_DECODE)),
        line(of(Phase.TOOL_IO)),
        line(of(Phase.VERIFICATION)),
        line(of(Phase.SANDBOX_STARTUP)),
        line(of(Phase.ORCHESTRATION)),
        line(of(Phase.EVIDENCE_CAPTURE)),
        line(of(Phase.APPROVAL_WAIT)),
        line(unaccounted));
  }

  private Times of(Phase phase) {
    return phases.computeIfAbsent(phase, unused -> new Times());
  }

  private Row.TimeSpent line(Times times) {
    BigDecimal total = times.totalMs();
    BigDecimal whole = wall.totalMs();
    return new Row.TimeSpent(
        total,
        total == null || whole == null ? null : Decimals.share(total, whole),
        times.distribution());
  }
}
