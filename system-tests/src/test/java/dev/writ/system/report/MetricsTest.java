package dev.writ.system.report;

import static dev.writ.system.report.ScriptedRun.euros;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.writ.system.fixture.Client;
import dev.writ.system.fixture.Cluster;
import dev.writ.system.fixture.Reply;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Five instances of one workflow, and every metric of them worked out on paper. */
class MetricsTest {
  private static final String PLAIN = "'workflow': 'refund', 'variant': 'plain'";
  private static final String NO_WIRES =
      """
      default decision := {"effect": "allow"}

      decision := {"effect": "deny", "reasons": [{"code": "wire", "message": "No."}]} if {
        input.action.name == "wire"
      }
      """;

  private static Client admin;
  private static ScriptedRun smooth;
  private static ScriptedRun bumpy;
  private static JsonNode row;

  @BeforeAll
  static void play() {
    admin = Cluster.newTenant().withPolicy(NO_WIRES);
    Client runtime = admin.newKey("runtime", "runtime");

    smooth = ScriptedRun.open(runtime, "smooth", PLAIN);
    smooth.event("orchestration", smooth.from(0, 6000));
    smooth.event(
        "context",
        smooth.from(0, 1000),
        "'tokens_offered': 1000, 'tokens_used': 400, 'tokens': 500, 'energy_j': 10.5",
        euros("0.10"));
    smooth.event("sandbox", smooth.from(500, 2000));
    smooth.event(
        "tool_result",
        smooth.check("read"),
        smooth.from(2000, 5000),
        "'status': 'success', 'energy_j': 20",
        euros("0.20"));
    smooth.close("success");

    bumpy = ScriptedRun.open(runtime, "bumpy", PLAIN);
    bumpy.event(
        "tool_result",
        bumpy.check("read"),
        bumpy.from(0, 2000),
        "'status': 'failure'",
        euros("0.05"));
    bumpy.event("retry", "'reason': 'time-out'");
    bumpy.check("wire");
    bumpy.close("failure");
    ScriptedRun again = bumpy.leadTo("again", "continues_run_id");
    ScriptedRun helper = again.leadTo("helper", "parent_run_id");
    helper.event(
        "tool_result",
        helper.check("read", "'reserve': {" + euros("0.15") + "},"),
        helper.from(1000, 4000),
        "'status': 'success'");
    helper.close("success");
    again.event("verdict", again.from(4000, 4500), "'passed': true, 'tokens': 200", euros("0.10"));
    again.close("success");

    ScriptedRun failed = ScriptedRun.open(runtime, "failed", PLAIN + ", 'budget': {'steps': 1}");
    failed.check("read", "'reserve': {" + euros("0.30") + "},");
    failed.check("over-budget");
    failed.event("tool_result", "'action': 'unchecked', 'status': 'success', 'energy_j': 0");
    failed.event("verdict", "'passed': false");
    failed.close("failure");

    ScriptedRun.open(runtime, "cancelled", PLAIN).close("cancelled");

    ScriptedRun going = ScriptedRun.open(runtime, "going", PLAIN);
    going.event(
        "context", going.from(0, 9000), "'tokens_offered': 600, 'tokens_used': 600", euros("9"));
    going.event("tool_result", going.check("read"), "'status': 'skipped'");

    JsonNode rows = admin.at(Cluster.SECOND).get("/v1/reports/workflows").expect(200).json();
    assertThat(rows.get("rows")).hasSize(1);
    row = rows.at("/rows/0");
  }

  @Test
  void countsInstancesAttemptsAndRuns() {
    assertJson(
        "/instances",
        "{'total': 5, 'open': 1, 'success': 2, 'failure': 1, 'cancelled': 1, 'abandoned': 0}");
    // Five roots and "again"; and beside those, "helper".
    assertJson("/attempts", "6");
    assertJson("/runs", "7");
  }

  @Test
  void givesEachRate() {
    // "smooth" and "bumpy", of the four that finished.
    assertRatio("/success_rate", "0.5", 2, 4);
    // "smooth" alone.
    assertRatio("/first_attempt_success", "0.25", 1, 4);
    // "bumpy" and "failed" had setbacks, and "bumpy" got over them.
    assertRatio("/recovery_rate", "0.5", 1, 2);
    // Five results, of which one was skipped and one failed.
    assertRatio("/tool_failure_rate", "0.25", 1, 4);
    // (400 + 600) / (1000 + 600).
    assertRatio("/context_efficiency", "0.625", 1000, 1600);
    // Five reads and the wire. The budget's denial is not the policy's.
    assertRatio("/policy_violation_rate", "0.166667", 1, 6);
  }

  @Test
  void saysHowCompleteTheEvidenceIs() {
    // Of the five reads, that of "failed" has no result.
    assertRatio("/evidence/actions_with_result", "0.8", 4, 5);
    // Of the five results, that of "failed" has no check.
    assertRatio("/evidence/results_with_decision", "0.8", 4, 5);
    // All but "going".
    assertRatio("/evidence/runs_with_seal", "0.857143", 6, 7);
    int records =
        records("smooth", "bumpy", "again", "helper", "failed", "cancelled", "going").size();
    assertRatio("/evidence/records_with_body", "1", records, records);
  }

  @Test
  void chargesEachSuccessWithWhatFailedToo() {
    // "smooth" 0.10 + 0.20; "bumpy" 0.05 + 0.15 reserved + 0.10; "failed" 0.30 for its orphan.
    assertJson("/cost/total", "{'EUR': 0.9}");
    assertJson("/cost/per_success", "{'EUR': 0.45}");
    assertRatio("/cost/coverage", "0.75", 3, 4);
    // The finished instances have 4 + 4 + 2 events, and "failed" one action without a result.
    assertRatio("/cost/event_coverage", "0.363636", 4, 11);

    // "smooth" 500 and "bumpy" 200.
    assertJson("/tokens/total", "700");
    assertJson("/tokens/per_success", "350");
    assertRatio("/tokens/coverage", "0.5", 2, 4);

    // "smooth" 10.5 + 20 and "failed" 0. "bumpy" reported none, so its success is left out too.
    assertJson("/energy_j/total", "30.5");
    assertJson("/energy_j/per_success", "30.5");
    assertRatio("/energy_j/coverage", "0.5", 2, 4);
    assertRatio("/energy_j/event_coverage", "0.272727", 3, 11);
  }

  @Test
  void timesASuccessFromTheFirstRecordToTheLastSeal() {
    BigDecimal one = between(opened("smooth"), sealed("smooth"));
    BigDecimal other = between(opened("bumpy"), sealed("again"));

    assertTimes("/time_to_success_ms", 2, one.min(other), one.max(other));
  }

  @Test
  void countsOverlappingStepsOnce() {
    // "smooth": the sandbox takes 500-2000, leaving the context 0-500; the tool takes 2000-5000,
    // and orchestration what is left of 0-6000.
    assertPhase("sandbox_startup", 1500, 1, 1500, 1500);
    assertPhase("context_assembly", 500, 1, 500, 500);
    assertPhase("orchestration", 1000, 1, 1000, 1000);
    // "bumpy": two runs' tools cover 0-2000 and 1000-4000, and the verdict 4000-4500.
    assertPhase("tool_io", 3000 + 4000, 2, 3000, 4000);
    assertPhase("verification", 500, 1, 500, 500);
  }

  @Test
  void accountsForTheWholeWallTime() {
    BigDecimal wall =
        between(smooth.zero(), sealed("smooth"))
            .add(between(bumpy.zero(), sealed("again")))
            .add(between(opened("failed"), sealed("failed")))
            .add(between(opened("cancelled"), sealed("cancelled")));
    // The checks came one after another, so each has all the time from its start to its record.
    BigDecimal evaluation = BigDecimal.ZERO;
    BigDecimal checks = BigDecimal.ZERO;
    for (JsonNode record : records("smooth", "bumpy", "again", "helper", "failed")) {
      if (record.at("/header/type").asText().equals("decision")) {
        JsonNode facts = record.at("/body/facts/data");
        evaluation = evaluation.add(BigDecimal.valueOf(facts.get("evaluation_us").asLong(), 3));
        checks = checks.add(between(Instant.parse(facts.at("/writ/time").asText()), time(record)));
      }
    }
    BigDecimal reported = BigDecimal.valueOf(1500 + 500 + 1000 + 7000 + 500);

    assertNumber("/latency_budget/wall/total_ms", wall);
    assertNumber("/latency_budget/policy_evaluation/total_ms", evaluation);
    assertNumber("/latency_budget/evidence_capture/total_ms", checks.subtract(evaluation));
    assertNumber("/latency_budget/unaccounted/total_ms", wall.subtract(checks).subtract(reported));
    assertNumber(
        "/latency_budget/tool_io/share",
        BigDecimal.valueOf(7000).divide(wall, 6, RoundingMode.HALF_EVEN));
  }

  @Test
  void showsWhatNothingMeasuredAsNull() {
    String none =
        "{'count': 0, 'p50': null, 'p90': null, 'p95': null, 'p99': null, 'max': null, 'exact': true}";
    assertJson("/approval_latency_ms", none);
    for (String phase : List.of("approval_wait", "model_queue", "model_prefill", "model_decode")) {
      assertJson(
          "/latency_budget/" + phase,
          "{'total_ms': null, 'share': null, 'per_instance_ms': " + none + "}");
    }
  }

  private static void assertJson(String pointer, String json) {
    assertThat(row.at(pointer)).as(pointer).isEqualTo(Reply.parse(json.replace('\'', '"')));
  }

  private static void assertRatio(String pointer, String value, int numerator, int denominator) {
    assertJson(
        pointer,
        "{'value': %s, 'numerator': %d, 'denominator': %d, 'unknown': 0}"
            .formatted(value, numerator, denominator));
  }

  private static void assertNumber(String pointer, BigDecimal value) {
    assertThat(new BigDecimal(row.at(pointer).toString())).as(pointer).isEqualByComparingTo(value);
  }

  private static void assertPhase(String phase, int total, int count, int least, int most) {
    String line = "/latency_budget/" + phase;
    assertNumber(line + "/total_ms", BigDecimal.valueOf(total));
    assertTimes(line + "/per_instance_ms", count, new BigDecimal(least), new BigDecimal(most));
  }

  /** Of one or two values, the median is the least and every higher percentile the most. */
  private static void assertTimes(String pointer, int count, BigDecimal least, BigDecimal most) {
    assertJson(pointer + "/count", Integer.toString(count));
    assertNumber(pointer + "/p50", least);
    Stream.of("/p90", "/p95", "/p99", "/max").forEach(rank -> assertNumber(pointer + rank, most));
  }

  private static List<JsonNode> records(String... runs) {
    return Stream.of(runs)
        .map(run -> admin.get("/v1/records?order=asc&run=" + run).expect(200).json())
        .flatMap(page -> page.get("records").valueStream())
        .toList();
  }

  private static Instant opened(String run) {
    return time(records(run).get(0));
  }

  private static Instant sealed(String run) {
    List<JsonNode> records = records(run);
    return time(records.get(records.size() - 1));
  }

  private static Instant time(JsonNode record) {
    return Instant.parse(record.at("/header/time").asText());
  }

  private static BigDecimal between(Instant start, Instant end) {
    Duration time =
        Duration.between(start.truncatedTo(ChronoUnit.MICROS), end.truncatedTo(ChronoUnit.MICROS));
    return BigDecimal.valueOf(time.toNanos(), 6);
  }
}
