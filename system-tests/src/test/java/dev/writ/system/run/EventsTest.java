package dev.writ.system.run;

import static dev.writ.system.run.Agent.euros;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.writ.system.fixture.Client;
import dev.writ.system.fixture.Cluster;
import dev.writ.system.fixture.Evidence;
import dev.writ.system.fixture.Parallel;
import dev.writ.system.fixture.Reply;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EventsTest {
  private static Client admin;

  private final Agent agent = Agent.inNewRun(admin);

  @BeforeAll
  static void publish() {
    admin = Cluster.newTenant().withPolicy(Agent.POLICY);
  }

  @Test
  void everyKindIsRecordedAsReportedAndAResultPointsAtItsDecision() {
    Reply decision = agent.check("pay");

    Reply reply =
        agent.report(
            """
            {'events': [
              {'id': '1', 'type': 'context', 'sources': ['kb'], 'labels': ['x:y'], 'tokens_offered': 9, 'tokens_used': 3},
              {'id': '2', 'type': 'sandbox', 'duration_ms': 0.5, 'energy_j': 2},
              {'id': '3', 'type': 'orchestration', 'details': {'n': 9007199254740993, 'password': 'hunter2-xyz'}},
              {'id': '4', 'type': 'tool_result', 'decision': %d, 'status': 'success', 'tokens': 5},
              {'id': '5', 'type': 'verdict', 'passed': false},
              {'id': '6', 'type': 'retry', 'reason': 'again'},
              {'id': '7', 'type': 'artifact', 'digest': 'sha256:%s'}]}
            """
                .formatted(decision.index(), "ab".repeat(32)));

    assertThat(reply.expect(200).each("/events", "/id"))
        .containsExactly("1", "2", "3", "4", "5", "6", "7");
    assertThat(agent.fact("/labels")).isEqualTo("['x:y']");
    assertThat(agent.fact("/tokens")).isEqualTo("5");
    Evidence evidence = agent.export();
    evidence.verified();
    List<JsonNode> records = evidence.records();
    assertThat(records.get(0).at("/header/source").asText()).isEqualTo("observed");
    assertThat(records.subList(1, 8))
        .allMatch(record -> record.at("/header/source").asText().equals("reported"));
    assertThat(records.get(4).at("/header/refs/0/hash").asText())
        .isEqualTo(decision.text("/context/evidence/hash"));
    assertThat(evidence.lines().get(3)).contains("9007199254740993").doesNotContain("hunter2");
  }

  @Test
  void copiesOfOneEventOnTwoServersCountOnceEvenAfterTheSeal() {
    String event = "{'id': 'e', 'type': 'sandbox', " + euros("0.1") + "}";

    List<Reply> replies = Parallel.run(12, n -> agent.at(n).report(event).expect(200));

    assertThat(replies)
        .filteredOn(reply -> reply.text("/events/0/replayed").equals("false"))
        .hasSize(1);
    assertThat(replies.stream().map(reply -> reply.text("/events/0/evidence/hash")).distinct())
        .hasSize(1);
    agent.report(event.replace("0.1", "0.2")).refused(422, "idempotency.mismatch");
    agent.close("success").expect(200);
    agent.report(event).expect(200);
    assertThat(agent.fact("/cost")).isEqualTo("{'EUR':0.1}");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          'type': 'teleport'                                        | events[1].type must be one of context,
          'type': 'sandbox', 'duration_ms': -1                      | events[1].duration_ms must be from 0
          'type': 'sandbox', 'tokens': -1                           | events[1].tokens must be a whole number
          'type': 'sandbox', 'energy_j': -0.1                       | events[1].energy_j must be from 0
          'type': 'sandbox', 'duration': 5                          | events[1].duration
          'type': 'sandbox', 'started_at': 'noon'                   | events[1].started_at must be a time
          'type': 'sandbox', 'cost': {'amount': -1, 'currency': 'EUR'} | events[1].cost.amount must be a decimal
          'type': 'context', 'tokens_offered': 1, 'tokens_used': 2  | events[1].tokens_used is more than
          'type': 'tool_result', 'status': 'success'                | events[1].decision is missing
          'type': 'tool_result', 'status': 'success', 'decision': 0 | events[1].decision 0 is not a decision of this run
          'type': 'dispatch', 'decision': 999999999                 | is not a decision of this run
          'type': 'sandbox', 'agent': 'someone-else'                | events[1].agent
          'type': 'artifact', 'digest': 'abc'                       | events[1].digest must be
          """)
  void oneFaultyEventRefusesItsWholeBatch(String members, String message) {
    agent.opened("");
    long size = admin.logSize();

    Reply reply =
        agent.report(
            "{'events': [{'id': 'a', 'type': 'sandbox', 'tokens': 5}, {'id': 'b', "
                + members
                + "}]}");

    assertThat(reply.refused(400, "request.invalid")).contains(message);
    assertThat(admin.logSize()).isEqualTo(size);
    assertThat(agent.fact("/tokens")).isEqualTo("0");
  }

  @Test
  void aDecisionIsSettledOnceAndOnlyByItsOwnRun() {
    long decision = agent.reserve("'tokens': 10").index();
    Agent child = agent.child();
    child.result(decision, "success", "'tokens': 1").refused(400, "request.invalid");

    List<Integer> statuses =
        Parallel.run(10, n -> agent.at(n).result(decision, "success", "'tokens': 4").status());

    assertThat(statuses).containsOnlyOnce(200).containsOnly(200, 409);
    assertThat(agent.fact("/tokens")).isEqualTo("4");
    assertThat(agent.fact("/reserved/tokens")).isEqualTo("0");
  }

  @Test
  void twoResultsForOneDecisionInOneBatchAreRefused() {
    String result =
        "'type': 'tool_result', 'status': 'success', 'decision': " + agent.check("pay").index();

    agent
        .report("{'events': [{'id': 'a', " + result + "}, {'id': 'b', " + result + "}]}")
        .refused(409, "conflict");
  }

  @Test
  void whatIsSuspectIsKeptWithAFlag() {
    long denied = agent.check("forbidden").index();

    Reply reply =
        agent.report(
            """
            {'events': [
              {'id': 'a', 'type': 'tool_result', 'status': 'success', 'decision': %d},
              {'id': 'b', 'type': 'tool_result', 'status': 'success', 'action': 'unchecked'},
              {'id': 'c', 'type': 'sandbox', 'started_at': '2099-01-01T00:00:00Z', 'duration_ms': 40},
              {'id': 'd', 'type': 'sandbox', 'started_at': '1970-01-01T00:00:00Z', 'duration_ms': 2},
              {'id': 'e', 'type': 'sandbox', 'started_at': '%s'},
              {'id': 'f', 'type': 'sandbox', 'duration_ms': 2592000000}]}
            """
                .formatted(denied, Instant.now()));

    assertThat(reply.expect(200).each("/events", "/flags/0"))
        .containsExactly(
            "not_allowed", "no_decision", "clock_skew", "clock_skew", "", "impossible_duration");
    JsonNode skewed = admin.record(Long.parseLong(reply.text("/events/2/evidence/index")));
    assertThat(Instant.parse(skewed.at("/body/facts/data/started_at").asText()))
        .isEqualTo(Instant.parse(skewed.at("/header/time").asText()).minusMillis(42));
  }
}
