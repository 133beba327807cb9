package dev.writ.domain.decision;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** An AuthZEN evaluation response. */
public record Answer(boolean decision, Details context) {

  /** Writ's members of the response's {@code context}. */
  public record Details(
      Effect effect,
      List<Reason> reasons,
      @Nullable List<Obligation> obligations,
      @Nullable String policy,
      Receipt evidence,
      @Nullable Boolean replayed) {}

  public static Answer of(Decision decision, @Nullable String policy, Receipt evidence) {
    List<Obligation> obligations = decision.obligations().isEmpty() ? null : decision.obligations();
    return new Answer(
        decision.allows(),
        new Details(decision.effect(), decision.reasons(), obligations, policy, evidence, null));
  }

  /** This answer, given a second time. */
  public Answer asReplay() {
    return new Answer(
        decision,
        new Details(
            context.effect,
            context.reasons,
            context.obligations,
            context.policy,
            context.evidence,
            true));
  }
}
