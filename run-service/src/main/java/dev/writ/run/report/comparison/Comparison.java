package dev.writ.run.report.comparison;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.writ.domain.problem.Problem;
import dev.writ.domain.problem.ProblemCode;
import dev.writ.run.report.instance.Rate;
import dev.writ.run.report.measure.Sample;
import dev.writ.run.report.row.Group;
import dev.writ.run.report.row.Row;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Whether variant B of one workflow buys more successes than variant A for its cost. */
@JsonInclude
public record Comparison(
    @Nullable String workflow,
    Row a,
    Row b,
    @Nullable String currency,
    Estimate successRateDifference,
    Estimate costPerSuccessDifference,
    Estimate extraCostPerExtraSuccess,
    String conclusion) {

  public static final double CONFIDENCE = 0.95;

  /**
   * One for each workflow that has both variants. Pooled, a variant could seem better only because
   * it ran more of the easy workflow.
   */
  public static List<Comparison> between(String a, String b, List<Group> groups) {
    Map<Optional<String>, Group> ofA = byWorkflow(a, groups);
    Map<Optional<String>, Group> ofB = byWorkflow(b, groups);
    List<Comparison> comparisons = new ArrayList<>();
    ofA.forEach(
        (workflow, group) -> {
          Group other = ofB.get(workflow);
          if (other != null) {
            comparisons.add(of(group, other));
          }
        });
    if (comparisons.isEmpty()) {
      throw ProblemCode.NOT_FOUND.because(
          "no workflow has both the variants %s and %s, and different workflows do not compare"
              .formatted(Problem.quote(a), Problem.quote(b)));
    }
    return comparisons;
  }

  private static Map<Optional<String>, Group> byWorkflow(String variant, List<Group> groups) {
    Map<Optional<String>, Group> found = new LinkedHashMap<>();
    groups.stream()
        .filter(group -> variant.equals(group.key().variant()))
        .forEach(group -> found.put(Optional.ofNullable(group.key().workflow()), group));
    if (found.isEmpty()) {
      throw ProblemCode.NOT_FOUND.because(
          "none of the selected runs has the variant %s; the workflow report lists the variants"
              .formatted(Problem.quote(variant)));
    }
    return found;
  }

  private static Comparison of(Group a, Group b) {
    SortedSet<String> currencies = new TreeSet<>(a.cost().units());
    currencies.addAll(b.cost().units());
    Sample costsOfA = a.cost().sample();
    Sample costsOfB = b.cost().sample();
    Optional<Estimate> noCosts = obstacle(costsOfA, costsOfB, currencies).map(Estimate::unknown);
    Estimate success = Differences.inSuccessRate(a.rate(Rate.SUCCESS), b.rate(Rate.SUCCESS));
    Estimate cost = noCosts.orElseGet(() -> Differences.inCostPerSuccess(costsOfA, costsOfB));
    return new Comparison(
        a.key().workflow(),
        a.row(),
        b.row(),
        currencies.size() == 1 ? currencies.first() : null,
        success,
        cost,
        noCosts.orElseGet(() -> Differences.extraCostPerExtraSuccess(costsOfA, costsOfB)),
        conclusion(success, cost));
  }

  private static Optional<String> obstacle(Sample a, Sample b, SortedSet<String> currencies) {
    if (a.size() == 0 || b.size() == 0) {
      return Optional.of(
          Differences.lacking(a.size(), b.size(), "finished instance of known cost"));
    }
    return currencies.size() == 1
        ? Optional.empty()
        : Optional.of(
            "The costs are in %s, and Writ converts nothing."
                .formatted(String.join(" and ", currencies)));
  }

  private static String conclusion(Estimate success, Estimate cost) {
    String often =
        switch (success.sign()) {
          case POSITIVE -> "B succeeds more often than A.";
          case NEGATIVE -> "B succeeds less often than A.";
          case CANNOT_TELL -> "The data cannot tell which succeeds more often.";
        };
    String price =
        switch (cost.sign()) {
          case POSITIVE -> "Each success costs more with B.";
          case NEGATIVE -> "Each success costs less with B.";
          case CANNOT_TELL -> "The data cannot tell which costs less for each success.";
        };
    return often + " " + price;
  }
}
