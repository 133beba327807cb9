package dev.writ.system.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.writ.system.fixture.Checks;
import dev.writ.system.fixture.Client;
import dev.writ.system.fixture.Cluster;
import dev.writ.system.fixture.Evidence;
import dev.writ.system.fixture.Parallel;
import dev.writ.system.fixture.Reply;
import java.time.Instant;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class LifecycleTest {
  private static Client admin;

  private final Agent agent = Agent.inNewRun(admin);

  @BeforeAll
  static void publish() {
    admin = Cluster.newTenant().withPolicy(Agent.POLICY);
  }

  @Test
  void policySeesWhatARunWasOpenedWithAndHasDone() {
    agent.opened(
        "'workflow': 'refund', 'risk_class': 'high', 'labels': ['a:1'], 'budget': {'steps': 9}");
    agent
        .result(
            agent.pay("{'amount': 0.1, 'labels': ['b:2']}").index(),
            "failure",
            "'tokens': 7, " + Agent.euros("0.25"))
        .expect(200);
    agent.at(1).pay("{'amount': 0.2}").expect(200);
    agent.check("forbidden").expect(200);

    JsonNode seen = admin.record(agent.at(1).check("next").index()).at("/body/facts/data/writ/run");

    assertThat(seen)
        .isEqualTo(
            Reply.parse(
                """
                {"id": "%s", "workflow": "refund", "risk_class": "high", "labels": ["a:1", "b:2"],
                 "totals": {"paid": 0.3}, "counts": {"pay": 2}, "failures": {"pay": 1}, "denials": 1,
                 "steps": 2, "tokens": 7, "cost": {"EUR": 0.25}, "reserved": {"tokens": 0, "cost": {}},
                 "budget": {"steps": 9}}
                """
                    .formatted(agent.run())));
  }

  @Test
  void openingIsRepeatableButAnIdIsUsedOnce() {
    String opening =
        "'workflow': 'w', 'versions': {'prompt': 'v1'}, 'deadline': '2099-01-01T00:00:00.123456789+01:00', 'budget': {"
            + Agent.euros("100")
            + "}";
    Reply first = agent.open(opening).expect(201);
    long size = admin.logSize();

    assertThat(agent.at(1).open(opening).expect(200).json()).isEqualTo(first.json());
    agent.open("'workflow': 'other'").refused(409, "conflict");
    assertThat(admin.logSize()).isEqualTo(size);
    assertThat(admin.post("/v1/runs", "{}").expect(201).text("/run_id")).isNotEmpty();
  }

  @Test
  void anIdNeedNotSuitAUrl() {
    Agent odd = new Agent(admin, "a/b c?d=%41#é🙂").opened("");

    odd.report("{'id': '1', 'type': 'sandbox'}").expect(200);
    assertThat(odd.close("success").expect(200).text("/run_id")).isEqualTo(odd.run());
  }

  @Test
  void onlyItsCallerAndNamedWritersWriteToARun() {
    Agent owner = agent.as(admin.newKey("owner", "runtime")).opened("'writers': ['helper']");
    Agent stranger = agent.as(admin.newKey("stranger", "runtime"));

    for (Agent outsider : List.of(stranger, agent)) {
      assertThat(outsider.check("pay").reasons()).containsExactly("writ.run_not_yours");
      outsider.report("{'id': '1', 'type': 'retry'}").refused(403, "auth.forbidden");
      outsider.close("failure").refused(403, "auth.forbidden");
      Agent.inNewRun(outsider.client())
          .open("'parent_run_id': '" + agent.run() + "'")
          .refused(403, "auth.forbidden");
    }
    stranger.client().get("/v1/runs/" + agent.run()).refused(403, "auth.forbidden");
    Cluster.newTenant().get("/v1/runs/" + agent.run()).refused(404, "not_found");
    assertThat(agent.as(admin.newKey("helper", "runtime")).check("pay").allowed()).isTrue();
    assertThat(owner.fact("/steps")).isEqualTo("1");
  }

  @Test
  void delegatingAndContinuingLaunderNothing() {
    agent
        .opened("'workflow': 'w', 'budget': {'steps': 3}")
        .pay("{'amount': 5, 'labels': ['tier:gold']}")
        .expect(200);
    Agent child = agent.child().at(1);
    child.pay("{'amount': 6}").expect(200);
    assertThat(agent.fact("/totals/paid")).isEqualTo("11");
    Agent.inNewRun(admin)
        .open("'continues_run_id': '" + agent.run() + "'")
        .refused(409, "conflict");
    agent.close("failure").expect(200);

    Agent again = Agent.inNewRun(admin).opened("'continues_run_id': '" + agent.run() + "'");

    assertThat(again.fact("/labels")).isEqualTo("['tier:gold']");
    assertThat(again.entry().text("/workflow")).isEqualTo("w");
    assertThat(again.entry().text("/root_run_id")).isEqualTo(agent.run());
    assertThat(again.check("pay").allowed()).isTrue();
    assertThat(child.check("pay").reasons()).containsExactly("writ.budget_exceeded");
    Agent.inNewRun(admin)
        .open("'parent_run_id': '" + again.run() + "', 'budget': {'steps': 99}")
        .refused(400, "request.invalid");
    Agent.inNewRun(admin).open("'parent_run_id': '" + agent.run() + "'").refused(409, "run.closed");
    again.export().verified();
  }

  @Test
  void aRunIsContinuedOnceAndAsTheSameVariant() {
    agent.opened("'variant': 'cheap'").close("failure").expect(200);
    String continuing = "'continues_run_id': '" + agent.run() + "'";
    Agent.inNewRun(admin).open(continuing + ", 'variant': 'big'").refused(400, "request.invalid");

    List<Integer> statuses =
        Parallel.run(6, n -> Agent.inNewRun(admin).at(n).open(continuing).status());

    assertThat(statuses).containsOnlyOnce(201).containsOnly(201, 409);
  }

  @Test
  void aChildsContinuationStaysUnderItsParentsDeadlineAndInItsExport() {
    Agent child = agent.opened("'deadline': '2099-01-01T00:00:00Z'").child();
    child.close("failure").expect(200);

    Agent again = Agent.inNewRun(admin).opened("'continues_run_id': '" + child.run() + "'");

    assertThat(again.entry().text("/deadline")).startsWith("2099-01-01");
    assertThat(agent.export().verified().openRuns()).isEqualTo(2);
    again.close("failure").expect(200);
    agent.close("failure").expect(200);
    Agent.inNewRun(admin)
        .open("'continues_run_id': '" + again.run() + "'")
        .refused(409, "run.closed");
  }

  @Test
  void aWriterCanNeitherBringInStrangersNorShutTheOwnerOut() {
    agent.opened("'writers': ['delegate']");
    Agent child = Agent.inNewRun(admin.newKey("delegate", "runtime"));
    String under = "'parent_run_id': '" + agent.run() + "'";

    child.open(under + ", 'writers': ['third']").refused(403, "auth.forbidden");

    child.opened(under).as(admin).close("cancelled").expect(200);
  }

  @Test
  void aSealOverridesAnAnswerThatWasAlreadyGiven() {
    assertThat(agent.at(1).check("pay", "Idempotency-Key", agent.run()).allowed()).isTrue();
    agent.close("cancelled").expect(200);

    assertThat(agent.at(1).check("pay", "Idempotency-Key", agent.run()).reasons())
        .containsExactly("writ.run_closed");
  }

  @Test
  void aCapHoldsAcrossTheChildrenOfOneRunOnTwoServers() {
    Agent root = Agent.inNewRun(Cluster.newTenant()).opened("");
    List<Agent> family = List.of(root, root.child(), root.child());

    // The starter policy's own cap of 500 for a run.
    List<Reply> replies =
        Parallel.run(
            50, n -> root.at(n).client().check(Checks.refund(100, family.get(n % 3).run())));

    assertThat(replies).filteredOn(Reply::allowed).hasSize(5);
  }

  @Test
  void aClosedRunDeniesAndPointsAtItsSeal() {
    agent.at(1).check("pay").expect(200);
    Reply closed = agent.close("success").expect(200);

    Reply late = agent.at(1).check("pay");

    assertThat(late.reasons()).containsExactly("writ.run_closed");
    JsonNode reference = admin.record(late.index()).at("/header/refs/0");
    assertThat(reference.get("rel").asText()).isEqualTo("seal");
    assertThat(reference.get("hash").asText()).isEqualTo(closed.text("/seal/hash"));
    assertThat(agent.close("success").expect(200).text("/seal/index"))
        .isEqualTo(closed.text("/seal/index"));
    agent.close("failure").refused(409, "run.closed");
    agent.report("{'id': '1', 'type': 'retry'}").refused(409, "run.closed");
    Agent.inNewRun(admin).close("success").refused(404, "not_found");
    Agent.inNewRun(admin).opened("").close("abandoned").refused(400, "request.invalid");
  }

  @Test
  void anOverdueRunAllowsNothingAndIsSealedOnceWithItsChild() {
    Instant deadline = Instant.now().plusSeconds(4);
    Agent child = agent.opened("'deadline': '" + deadline + "'").child();
    Agent untouched = Agent.inNewRun(admin).opened("'deadline': '" + deadline + "'");

    await().until(() -> Instant.now().isAfter(deadline));

    child.close("success").refused(409, "run.closed");
    assertThat(Parallel.run(8, n -> agent.at(n).check("pay").reasons()))
        .containsOnly(List.of("writ.run_closed"));
    await().until(() -> untouched.entry().text("/outcome").equals("abandoned"));
    Evidence evidence = agent.export();
    assertThat(evidence.verified().sealedRuns()).isEqualTo(2);
    assertThat(evidence.records())
        .filteredOn(record -> record.at("/header/type").asText().equals("run.sealed"))
        .extracting(record -> record.at("/header/source").asText())
        .containsExactly("observed", "observed");
    Agent.inNewRun(admin)
        .open("'deadline': '2020-01-01T00:00:00Z'")
        .refused(400, "request.invalid");
  }

  @Test
  void aRunThatOnlyLooksIdleStaysOpen() {
    agent.check("pay").expect(200);
    String mine = " where id = '" + agent.run() + "'";
    Cluster.DATABASE.execute("update run set active_at = now() - interval '2 days'" + mine);

    await()
        .until(
            () ->
                Cluster.DATABASE
                    .value("select active_at > now() - interval '1 hour' from run" + mine)
                    .equals("t"));

    assertThat(agent.entry().text("/status")).isEqualTo("open");
  }

  @Test
  void runsAreListedNewestFirstByFilter() {
    Client own = Cluster.newTenant();
    Agent first = new Agent(own, "first").opened("'workflow': 'w', 'variant': 'a'");
    new Agent(own, "child").opened("'parent_run_id': 'first', 'variant': 'b'");
    new Agent(own, "other").check("x").expect(200);
    first.close("success").expect(200);
    Function<String, List<String>> ids =
        query -> own.get("/v1/runs?" + query).expect(200).each("/runs", "/run_id");

    assertThat(ids.apply("since=2020-01-01T00:00:00Z")).containsExactly("other", "child", "first");
    assertThat(ids.apply("status=open")).containsExactly("other", "child");
    assertThat(ids.apply("outcome=success")).containsExactly("first");
    assertThat(ids.apply("workflow=w&variant=b")).containsExactly("child");
    assertThat(ids.apply("parent=first")).containsExactly("child");
    assertThat(ids.apply("cursor=" + own.get("/v1/runs?limit=2").text("/next_cursor")))
        .containsExactly("first");
  }
}
