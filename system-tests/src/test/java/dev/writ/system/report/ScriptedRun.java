package dev.writ.system.report;

import dev.writ.system.fixture.Checks;
import dev.writ.system.fixture.Client;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.UUID;

/** A run as its runtime plays it. Members are written without their braces. */
record ScriptedRun(Client runtime, String id, Instant zero) {
  /** Its timed steps lie ten minutes back, so that none overlaps a check. */
  static ScriptedRun open(Client runtime, String id, String members) {
    runtime.post("/v1/runs", "{'run_id': '%s', %s}".formatted(id, members)).expect(201);
    return new ScriptedRun(
        runtime, id, Instant.now().minusSeconds(600).truncatedTo(ChronoUnit.SECONDS));
  }

  static String euros(String amount) {
    return "'cost': {'amount': '" + amount + "', 'currency': 'EUR'}";
  }

  /** Opens a child or a continuation, whose steps are timed from the same zero. */
  ScriptedRun leadTo(String next, String relation) {
    open(runtime, next, "'%s': '%s'".formatted(relation, id));
    return new ScriptedRun(runtime, next, zero);
  }

  /** Gives the member that names this check in a result. */
  String check(String action, String... context) {
    String members = String.join("", context) + "'run_id': '" + id + "'";
    return "'decision': " + runtime.check(Checks.of(action, "{}", "{" + members + "}")).index();
  }

  /** The members that time a step, in milliseconds from zero. */
  String from(long start, long end) {
    return "'started_at': '%s', 'duration_ms': %d".formatted(zero.plusMillis(start), end - start);
  }

  void event(String type, String... members) {
    String event =
        "{'id': '%s', 'type': '%s', %s}"
            .formatted(UUID.randomUUID(), type, String.join(", ", members));
    runtime.post("/v1/runs/" + id + "/events", event).expect(200);
  }

  void close(String outcome) {
    runtime.post("/v1/runs/" + id + "/close", "{'outcome': '" + outcome + "'}").expect(200);
  }
}
