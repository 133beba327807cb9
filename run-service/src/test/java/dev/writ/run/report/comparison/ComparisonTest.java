package dev.writ.run.report.comparison;

import static dev.writ.domain.run.Outcome.FAILURE;
import static dev.writ.domain.run.Outcome.SUCCESS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.writ.run.report.Script;
import dev.writ.run.report.comparison.Estimate.Sign;
import dev.writ.run.report.row.ReportPeriod;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class ComparisonTest {
  private final List<Script> scripts = new ArrayList<>();

  @Test
  void aBetterAndCheaperVariantHasANegativeExtraCost() {
    play("refund", "a", 10, 40, "2", "EUR");
    play("refund", "b", 30, 40, "1", "EUR");

    Comparison comparison = compare().get(0);

    assertThat(comparison.extraCostPerExtraSuccess().value()).isEqualByComparingTo("-2");
    assertThat(comparison.extraCostPerExtraSuccess().sign()).isEqualTo(Sign.NEGATIVE);
    assertThat(comparison.conclusion())
        .isEqualTo("B succeeds more often than A. Each success costs less with B.");
  }

  @Test
  void aFewInstancesCannotTell() {
    play("refund", "a", 1, 2, "1", "EUR");
    play("refund", "b", 2, 2, "3", "EUR");

    Comparison comparison = compare().get(0);

    assertThat(comparison.successRateDifference().sign()).isEqualTo(Sign.CANNOT_TELL);
    assertThat(comparison.costPerSuccessDifference().value()).isEqualByComparingTo("1");
    assertThat(comparison.costPerSuccessDifference().low()).isNull();
    assertThat(comparison.costPerSuccessDifference().note()).contains("needs 5");
    assertThat(comparison.conclusion()).startsWith("The data cannot tell");
  }

  @Test
  void extraSuccessesThatMayBeChanceHaveAPriceWithoutBounds() {
    play("refund", "a", 5, 10, "1", "EUR");
    play("refund", "b", 6, 10, "2", "EUR");

    Estimate extra = compare().get(0).extraCostPerExtraSuccess();

    assertThat(extra.value()).isEqualByComparingTo("10");
    assertThat(extra.high()).isNull();
    assertThat(extra.note()).contains("may be chance");
  }

  @Test
  void aVariantThatNeverSucceedsHasNoCostForEachSuccess() {
    play("refund", "a", 5, 10, "1", "EUR");
    play("refund", "b", 0, 10, "1", "EUR");

    Comparison comparison = compare().get(0);

    assertThat(comparison.successRateDifference().sign()).isEqualTo(Sign.NEGATIVE);
    assertThat(comparison.costPerSuccessDifference())
        .isEqualTo(Estimate.unknown("B has no success of known cost."));
    assertThat(comparison.extraCostPerExtraSuccess().note()).contains("no extra successes");
  }

  @Test
  void freeVariantsDifferByNothing() {
    play("refund", "a", 1, 10, "0", "EUR");
    play("refund", "b", 10, 10, "0", "EUR");

    Comparison comparison = compare().get(0);

    assertThat(
            List.of(comparison.costPerSuccessDifference(), comparison.extraCostPerExtraSuccess()))
        .containsOnly(Estimate.of(new Interval(0, 0, 0)));
  }

  @Test
  void currenciesAreNeverMixed() {
    play("refund", "a", 5, 10, "1", "EUR");
    play("refund", "b", 9, 10, "1", "USD");

    Comparison comparison = compare().get(0);

    assertThat(comparison.currency()).isNull();
    assertThat(comparison.successRateDifference().value()).isEqualByComparingTo("0.4");
    assertThat(comparison.costPerSuccessDifference())
        .isEqualTo(Estimate.unknown("The costs are in EUR and USD, and Writ converts nothing."));
  }

  @Test
  void openInstancesSayNothing() {
    play("refund", "a", 5, 10, "1", "EUR");
    scripts.add(Script.of("refund", "b"));

    assertThat(compare().get(0).successRateDifference())
        .isEqualTo(Estimate.unknown("B has no finished instance."));
  }

  @Test
  void workflowsAreComparedOneByOne() {
    play("refund", "a", 1, 1, "1", "EUR");
    assertThatThrownBy(this::compare).hasMessageContaining("none of the selected runs");
    play("triage", "b", 1, 1, "1", "EUR");
    assertThatThrownBy(this::compare).hasMessageContaining("no workflow has both");
    play(null, "a", 1, 1, "1", "EUR");
    play(null, "b", 1, 1, "1", "EUR");
    play("triage", "a", 1, 1, "1", "EUR");

    assertThat(compare()).extracting(Comparison::workflow).containsExactly("triage", null);
  }

  private void play(
      String workflow, String variant, int successes, int count, String cost, String currency) {
    for (int i = 0; i < count; i++) {
      scripts.add(
          Script.of(workflow, variant)
              .paid(cost, currency)
              .seal(i < successes ? SUCCESS : FAILURE));
    }
  }

  private List<Comparison> compare() {
    return Comparison.between("a", "b", Script.groups(ReportPeriod.ALL, scripts));
  }
}
