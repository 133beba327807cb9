package dev.writ.system.report;

import static dev.writ.system.report.ScriptedRun.euros;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.writ.system.fixture.Checks;
import dev.writ.system.fixture.Client;
import dev.writ.system.fixture.Cluster;
import dev.writ.system.fixture.Parallel;
import dev.writ.system.fixture.Reply;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ReportsTest {
  private static final String WORKFLOWS = "/v1/reports/workflows";
  private static final String COMPARISON = "/v1/reports/comparison";

  private final Client admin = Cluster.newTenant();

  @Test
  void selectsAndGroupsByTheRoot() {
    ScriptedRun.open(admin, "first", "'workflow': 'triage', 'variant': 'plain'");
    ScriptedRun.open(admin, "second", "'workflow': 'refund', 'variant': 'careful'");
    ScriptedRun.open(admin, "child", "'parent_run_id': 'first', 'workflow': 'lookup'");
    admin.check(Checks.refund(1, "bare")).expect(200);
    String second = admin.get("/v1/runs/second").expect(200).text("/opened_at");

    assertThat(workflows("")).containsExactly("refund", "triage", "null");
    assertThat(workflows("?workflow=triage")).containsExactly("triage");
    assertThat(workflows("?workflow=lookup")).isEmpty();
    assertThat(workflows("?variant=careful")).containsExactly("refund");
    assertThat(workflows("?since=" + second)).containsExactly("refund", "null");
    assertThat(workflows("?until=" + second)).containsExactly("triage");
    assertThat(admin.get(WORKFLOWS + "?period=day").text("/rows/0/period_start"))
        .isEqualTo(second.substring(0, 10));
    assertThat(Cluster.newTenant().get(WORKFLOWS).expect(200).json().get("rows")).isEmpty();
  }

  @Test
  void aChildThatIsTriedAgainIsNoAttemptAtTheWhole() {
    ScriptedRun root = ScriptedRun.open(admin, "root", "'workflow': 'refund'");
    ScriptedRun child = root.leadTo("child", "parent_run_id");
    child.close("failure");
    child.leadTo("child-again", "continues_run_id").close("success");
    root.close("cancelled");

    Reply report = admin.get(WORKFLOWS).expect(200);

    assertThat(report.text("/rows/0/attempts")).isEqualTo("1");
    assertThat(report.text("/rows/0/instances/cancelled")).isEqualTo("1");
  }

  @Test
  void anInstanceIsNotFinishedWhileAChildMayStillSpend() {
    ScriptedRun root = ScriptedRun.open(admin, "root", "'workflow': 'refund'");
    ScriptedRun child = root.leadTo("child", "parent_run_id");
    child.event("sandbox", "'duration_ms': 2592000000");
    root.close("success");
    assertThat(admin.get(WORKFLOWS).text("/rows/0/instances/open")).isEqualTo("1");

    child.close("success");

    Reply report = admin.get(WORKFLOWS);
    assertThat(report.text("/rows/0/instances/success")).isEqualTo("1");
    assertThat(report.text("/rows/0/latency_budget/sandbox_startup/total_ms")).isEqualTo("null");
  }

  @Test
  void readsEachRecordOnceAcrossPagesOfFamiliesAndPiecesOfRuns() {
    Parallel.run(5, thread -> IntStream.range(0, 22).map(n -> spend(thread + "-" + n, 0, 9)).sum());
    int events = 110 * 9 + spend("0-3", 9, 1000) + spend("0-3", 1009, 1000) + spend("4-9", 9, 991);
    Parallel.run(5, thread -> IntStream.range(0, 22).map(n -> close(thread + "-" + n)).sum());

    Reply report = admin.get(WORKFLOWS).expect(200);

    assertThat(report.text("/rows/0/instances/success")).isEqualTo("110");
    assertThat(report.text("/rows/0/tokens/total")).isEqualTo(Integer.toString(events));
  }

  @Test
  void anErasedBodyMakesItsValuesUnknown() {
    ScriptedRun run = ScriptedRun.open(admin, "gone", "'workflow': 'refund'");
    run.event("tool_result", run.check("read"), run.from(0, 5), "'status': 'failure'", euros("1"));
    run.close("success");
    String log = admin.get("/v1/log/checkpoint").body().lines().findFirst().orElseThrow();
    Cluster.DATABASE.execute(
        """
        update record_body set content = null, facts = null
        where (log, index) in (select log, index from record join log on id = log
                               where origin = '%s' and run is not null)
        """
            .formatted(log));

    JsonNode row = admin.get(WORKFLOWS).expect(200).json().at("/rows/0");

    assertThat(row.at("/success_rate/value").asText()).isEqualTo("1");
    assertThat(row.at("/evidence/records_with_body/value").asText()).isEqualTo("0");
    assertThat(List.of("/cost/total", "/tool_failure_rate/value", "/latency_budget/wall/total_ms"))
        .allMatch(pointer -> row.at(pointer).isNull());
  }

  @Test
  void comparesTwoVariants() {
    for (int n = 0; n < 10; n++) {
      attempt("plain", n, "0.30", n < 3);
      attempt("careful", n, "1.80", n < 9);
    }

    Reply reply = admin.get(COMPARISON + "?a=plain&b=careful").expect(200);

    // Wilson's intervals are 0.1078 to 0.6032 for 3 in 10, and 0.5958 to 0.9821 for 9 in 10.
    // 0.6, less hypot(0.9 - 0.5958, 0.6032 - 0.3) and plus hypot(0.9821 - 0.9, 0.3 - 0.1078).
    assertEstimate(reply, "success_rate_difference", "0.6", "0.1705", "0.809", "positive");
    // The prices are fixed, so A is 0.3 / 0.3 (0.4973 to 2.7832), B 1.8 / 0.9 (1.8328 to 3.0209).
    // 1, less hypot(2 - 1.8328, 2.7832 - 1) and plus hypot(3.0209 - 2, 1 - 0.4973).
    assertEstimate(reply, "cost_per_success_difference", "1", "-0.7909", "2.137", "cannot_tell");
    // 1.50 more for 0.6 more successes, or for 0.8090, or for 0.1705.
    assertEstimate(reply, "extra_cost_per_extra_success", "2.5", "1.854", "8.79", "positive");
    assertThat(reply.text("/comparisons/0/currency")).isEqualTo("EUR");
    assertThat(reply.text("/comparisons/0/b/cost/per_success/EUR")).isEqualTo("2");
    assertThat(admin.get(COMPARISON + "?a=plain&b=carful").refused(404, "not_found"))
        .contains("carful");
  }

  @Test
  void refusesWhatItCannotAnswer() {
    assertInvalid(WORKFLOWS + "?period=year", "period must be one of day, week, month, all");
    assertInvalid(WORKFLOWS + "?since=yesterday", "since must be a time");
    assertInvalid(
        WORKFLOWS + "?since=2026-03-02T00:00:00Z&until=2026-03-01T00:00:00Z", "later than until");
    assertInvalid(WORKFLOWS + "?workflows=refund", "is not a parameter");
    assertInvalid(WORKFLOWS + "?variant=a%00b", "variant holds a control");
    assertInvalid(COMPARISON + "?a=plain", "the variant b is missing");
    assertInvalid(COMPARISON + "?a=plain&b=plain", "the same variant");
    admin.get(WORKFLOWS + "?since=0001-01-01T00:00:00Z&until=9999-12-31T23:59:59Z").expect(200);
    admin.newKey("auditor", "auditor").get(WORKFLOWS).expect(200);
    admin.newKey("runtime", "runtime").get(WORKFLOWS).refused(403, "auth.forbidden");
  }

  private List<String> workflows(String query) {
    return admin.get(WORKFLOWS + query).expect(200).each("/rows", "/workflow");
  }

  /** Reports events of one token each. */
  private int spend(String run, int firstId, int count) {
    String events =
        IntStream.range(firstId, firstId + count)
            .mapToObj(n -> "{'id': 'e" + n + "', 'type': 'orchestration', 'tokens': 1}")
            .collect(Collectors.joining(","));
    admin.post("/v1/runs/" + run + "/events", "{'events': [" + events + "]}").expect(200);
    return count;
  }

  private int close(String run) {
    return admin.post("/v1/runs/" + run + "/close", "{'outcome': 'success'}").expect(200).status();
  }

  private void attempt(String variant, int n, String cost, boolean succeeds) {
    ScriptedRun run =
        ScriptedRun.open(admin, variant + n, "'workflow': 'refund', 'variant': '" + variant + "'");
    run.event("orchestration", euros(cost));
    run.close(succeeds ? "success" : "failure");
  }

  private void assertInvalid(String path, String detail) {
    assertThat(admin.get(path).refused(400, "request.invalid")).contains(detail);
  }

  private static void assertEstimate(
      Reply reply, String name, String value, String low, String high, String sign) {
    JsonNode estimate = reply.json().at("/comparisons/0/" + name);
    assertThat(estimate.get("value").asText()).isEqualTo(value);
    assertThat(estimate.get("low").asText()).startsWith(low);
    assertThat(estimate.get("high").asText()).startsWith(high);
    assertThat(estimate.get("sign").asText()).isEqualTo(sign);
  }
}
