package dev.writ.run.report.instance;

import static dev.writ.domain.run.Outcome.ABANDONED;
import static dev.writ.domain.run.Outcome.CANCELLED;
import static dev.writ.domain.run.Outcome.FAILURE;
import static dev.writ.domain.run.Outcome.SUCCESS;
import static dev.writ.evidence.record.Part.CONTENT;
import static dev.writ.evidence.record.Part.FACTS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.writ.run.report.Script;
import dev.writ.run.report.instance.Consumption.Resource;
import dev.writ.run.report.measure.Ratio;
import java.math.BigDecimal;
import java.util.Map;
import org.junit.jupiter.api.Test;

class InstanceTest {
  private static final Ratio YES = Ratio.of(true);
  private static final Ratio NO = Ratio.of(false);

  @Test
  void theLatestAttemptGivesTheOutcomeAndAChildDoesNot() {
    Script script = Script.any().at(100).seal(FAILURE).attempt().child().at(250).seal(SUCCESS);
    assertThat(script.instance().outcome()).isEmpty();
    assertThat(script.instance().cases(Rate.SUCCESS)).isEqualTo(Ratio.NONE);
    assertThat(script.instance().cases(Rate.RUNS_WITH_SEAL)).isEqualTo(new Ratio(2, 3, 0));

    Instance done = script.backToAttempt().at(400).seal(SUCCESS).instance();

    assertThat(done.outcome()).contains(SUCCESS);
    assertThat(done.timeToSuccess()).hasValue(400_000);
  }

  @Test
  void firstAttemptsAndRecoveriesAreToldApart() {
    assertOutcome(Script.any().event("verdict", "{'passed': true}").seal(SUCCESS), YES, Ratio.NONE);
    assertOutcome(Script.any().result("failure", "").seal(SUCCESS), YES, YES);
    assertOutcome(Script.any().event("retry", "{}").seal(SUCCESS), NO, YES);
    assertOutcome(Script.any().event("verdict", "{'passed': false}").seal(SUCCESS), NO, YES);
    assertOutcome(Script.any().seal(ABANDONED).attempt().seal(SUCCESS), NO, YES);
    assertOutcome(Script.any().child().seal(FAILURE).backToAttempt().seal(SUCCESS), YES, YES);
    assertOutcome(Script.any().seal(FAILURE), NO, NO);
    assertOutcome(Script.any().seal(CANCELLED), NO, Ratio.NONE);
    assertOutcome(
        Script.any().event("verdict", "{'passed': true}").erasing(CONTENT).seal(SUCCESS),
        Ratio.UNKNOWN,
        Ratio.UNKNOWN);
  }

  @Test
  void writsOwnDenialsAreNoViolations() {
    Instance instance =
        Script.any()
            .check("allow", "fine")
            .check("require_approval", "large")
            .check("deny", "forbidden")
            .check("deny", "writ.halted")
            .instance();

    assertThat(instance.cases(Rate.POLICY_VIOLATION)).isEqualTo(new Ratio(1, 3, 0));
  }

  @Test
  void theResultOfADeniedActionAnswersNoAllow() {
    Instance instance =
        Script.any()
            .check("allow", "fine")
            .check("deny", "forbidden")
            .result("skipped", "'not_allowed'")
            .instance();

    assertThat(instance.cases(Rate.ACTIONS_WITH_RESULT)).isEqualTo(NO);
    assertThat(instance.cases(Rate.RESULTS_WITH_DECISION)).isEqualTo(YES);
    assertThat(instance.cases(Rate.TOOL_FAILURE)).isEqualTo(Ratio.NONE);
  }

  @Test
  void aChecksTimeIsItsEvaluationAndThenItsCapture() {
    Instance instance = Script.any().at(10).check("allow", "fine").at(30).seal(SUCCESS).instance();

    assertThat(instance.latency())
        .contains(
            new Timeline.Split(
                30_000, Map.of(Phase.POLICY_EVALUATION, 2000L, Phase.EVIDENCE_CAPTURE, 3000L)));
  }

  @Test
  void theWaitBeforeARunIsAbandonedIsNoneOfItsTime() {
    Script script = Script.any().at(40).event("retry", "{}").at(86_400_000).seal(ABANDONED);

    assertThat(script.instance().latency()).contains(new Timeline.Split(40_000, Map.of()));
  }

  @Test
  void whatWasErasedIsUnknown() {
    Instance instance =
        Script.any()
            .event("context", "{'energy_j': 5, 'tokens_offered': 8}")
            .paid("1", "EUR")
            .check("allow", "fine")
            .erasing(CONTENT, FACTS)
            .result("success", "")
            .erasing(CONTENT, FACTS)
            .seal(SUCCESS)
            .erasing(CONTENT, FACTS)
            .instance();

    assertThat(instance.outcome()).contains(SUCCESS);
    assertThat(instance.cases(Rate.RECORDS_WITH_BODY)).isEqualTo(new Ratio(3, 6, 0));
    assertThat(instance.cases(Rate.RESULTS_WITH_DECISION)).isEqualTo(YES);
    assertThat(instance.cases(Rate.POLICY_VIOLATION)).isEqualTo(Ratio.UNKNOWN);
    assertThat(instance.cases(Rate.TOOL_FAILURE)).isEqualTo(Ratio.UNKNOWN);
    assertThat(instance.cases(Rate.ACTIONS_WITH_RESULT)).isEqualTo(Ratio.UNKNOWN);
    assertThat(instance.cases(Rate.CONTEXT_EFFICIENCY)).isEqualTo(Ratio.UNKNOWN);
    assertThat(instance.latency()).isEmpty();
    assertThat(Resource.values()).allMatch(r -> instance.consumption(r).amounts().isEmpty());
  }

  @Test
  void aChargeOutlivesTheErasureOfItsEvent() {
    Instance instance = Script.any().paid("1", "EUR").erasing(CONTENT).instance();

    assertThat(instance.consumption(Resource.COST).amounts().orElseThrow())
        .isEqualTo(Map.of("EUR", BigDecimal.ONE));
  }

  @Test
  void oddContentAndUnknownTypesAreNoError() {
    String odd =
        "{'digest': '[masked]', 'duration_ms': '[masked]', 'details': {'%s': 1e999}}"
            .formatted("k".repeat(60_000));

    Instance instance = Script.any().event("artifact", odd).event("new_kind", "{}").instance();

    assertThat(instance.cases(Rate.RECORDS_WITH_BODY)).isEqualTo(new Ratio(3, 3, 0));
    assertThat(instance.latency().orElseThrow().phases()).isEmpty();
  }

  private static void assertOutcome(Script script, Ratio firstAttempt, Ratio recovery) {
    assertThat(script.instance().cases(Rate.FIRST_ATTEMPT_SUCCESS)).isEqualTo(firstAttempt);
    assertThat(script.instance().cases(Rate.RECOVERY)).isEqualTo(recovery);
  }
}
