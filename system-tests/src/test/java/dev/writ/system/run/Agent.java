package dev.writ.system.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.writ.system.fixture.Checks;
import dev.writ.system.fixture.Client;
import dev.writ.system.fixture.Cluster;
import dev.writ.system.fixture.Evidence;
import dev.writ.system.fixture.Reply;
import java.net.URLEncoder;
import java.util.UUID;

/** A runtime at work in one run. */
record Agent(Client client, String run) {
  /** Allows all but the action "forbidden"; an action's {@code labels} go onto the run. */
  static final String POLICY =
      """
      default decision := {"effect": "deny", "reasons": [{"code": "forbidden", "message": "No."}]}

      decision := {"effect": "allow", "labels": labels, "totals": {"paid": paid}} if {
        input.action.name != "forbidden"
        labels := object.get(input.action, ["properties", "labels"], [])
        paid := object.get(input.action, ["properties", "amount"], 0)
      }
      """;

  static Agent inNewRun(Client client) {
    return new Agent(client, UUID.randomUUID().toString());
  }

  Agent at(int server) {
    return new Agent(client.at(server % 2 == 0 ? Cluster.FIRST : Cluster.SECOND), run);
  }

  Agent as(Client other) {
    return new Agent(other, run);
  }

  Reply open(String members) {
    return client.post(
        "/v1/runs", "{'run_id': '" + run + "'" + (members.isEmpty() ? "" : ", ") + members + "}");
  }

  Agent opened(String members) {
    open(members).expect(201);
    return this;
  }

  Agent child() {
    return inNewRun(client).opened("'parent_run_id': '" + run + "'");
  }

  Reply check(String action, String... headers) {
    return client.check(Checks.of(action, "{}", "{'run_id': '" + run + "'}"), headers);
  }

  Reply pay(String properties) {
    return client.check(Checks.of("pay", properties, "{'run_id': '" + run + "'}"));
  }

  Reply reserve(String reservation) {
    return client.check(
        Checks.of("pay", "{}", "{'run_id': '" + run + "', 'reserve': {" + reservation + "}}"));
  }

  Reply report(String json) {
    return client.post(path() + "/events", json);
  }

  Reply result(long decision, String status, String more) {
    return report(
        "{'id': '%s', 'type': 'tool_result', 'decision': %d, 'status': '%s'%s}"
            .formatted(UUID.randomUUID(), decision, status, more.isEmpty() ? "" : ", " + more));
  }

  Reply close(String outcome) {
    return client.post(path() + "/close", "{'outcome': '" + outcome + "'}");
  }

  Reply entry() {
    return client.get(path()).expect(200);
  }

  /** A member of the run's facts, as JSON with single quotes. */
  String fact(String pointer) {
    return entry().json().at("/facts" + pointer).toString().replace('"', '\'');
  }

  Evidence export() {
    return Evidence.export(client, "{'run_id': '" + run + "'}");
  }

  static String euros(String amount) {
    return "'cost': {'amount': " + amount + ", 'currency': 'EUR'}";
  }

  private String path() {
    return "/v1/runs/" + URLEncoder.encode(run, UTF_8).replace("+", "%20");
  }
}
