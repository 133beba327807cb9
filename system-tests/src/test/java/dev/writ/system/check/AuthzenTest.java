package dev.writ.system.check;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.writ.system.fixture.Client;
import dev.writ.system.fixture.Cluster;
import dev.writ.system.fixture.Reply;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The protocol's own rules, as its certification scenario asks for them. */
class AuthzenTest {
  private static final String ALICE = "'subject': {'type': 'user', 'id': 'alice'}";
  private static final String READ = "'action': {'name': 'read'}";
  private static final String RECORD = "'resource': {'type': 'record', 'id': 'yes'}";

  private static Client client;

  @BeforeAll
  static void allowTheResourceNamedYes() {
    client =
        Cluster.newTenant()
            .withPolicy(
                """
                default decision := {"effect": "deny"}

                decision := {"effect": "allow"} if input.resource.id == "yes"

                decision := {"effect": "require_approval"} if input.resource.id == "ask"
                """);
  }

  @Test
  void answersWithTheEvidenceOfACommittedRecord() {
    Reply reply = client.check(object(ALICE, READ, RECORD, "'unknown': 1"), "X-Request-ID", "r-1");

    assertThat(reply.allowed()).isTrue();
    assertThat(reply.header("X-Request-ID")).isEqualTo("r-1");
    assertThat(reply.header("Content-Type")).startsWith("application/json");
    Client elsewhere = client.at(Cluster.SECOND);
    assertThat(elsewhere.logSize()).isGreaterThan(reply.index());
    JsonNode record = elsewhere.record(reply.index());
    assertThat(record.get("hash").asText()).isEqualTo(reply.text("/context/evidence/hash"));
    assertThat(record.at("/header/kept/policy").asText()).isEqualTo(reply.text("/context/policy"));
  }

  @Test
  void needingApprovalIsNoAllow() {
    Reply reply = client.check(object(ALICE, READ, RECORD.replace("yes", "ask")));

    assertThat(reply.allowed()).isFalse();
    assertThat(reply.text("/context/effect")).isEqualTo("require_approval");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          'subject': {'type': 'user', 'id': 'alice'}, | ``                   | subject is missing
          'action': {'name': 'read'},                 | ``                   | action is missing
          'type': 'user',                             | ``                   | subject.type is missing
          'type': 'record',                           | ``                   | resource.type is missing
          'id': 'alice'                               | 'id': 7              | subject.id must be a string, not a number
          {'name': 'read'}                            | {}                   | action.name is missing
          {'name': 'read'}                            | 'read'               | action must be an object, not a string
          'id': 'yes'                                 | 'id': 'yes', 'properties': [] | resource.properties must be an object, not a list
          """)
  void aFaultyRequestIs400WithAMessageAndNoRecord(String from, String to, String message) {
    long before = client.logSize();
    String body = object(ALICE, READ, RECORD).replace(from, to);

    assertThat(client.check(body).refused(400, "request.invalid")).isEqualTo(message + "\n");
    client.post(Client.EVALUATIONS, body).refused(400, "request.invalid");
    assertThat(client.logSize()).isEqualTo(before);
  }

  @Test
  void anUnreadableBodyOrAWrongContentTypeIs400() {
    client.check("").refused(400, "request.malformed");
    client.check("{").refused(400, "request.malformed");
    client.check("[]").refused(400, "request.invalid");
    String sound = object(ALICE, READ, RECORD);
    for (String type : List.of("text/plain", "application/x-www-form-urlencoded", "nonsense")) {
      client.check(sound, "Content-Type", type).refused(400, "request.malformed");
    }
    client.check(sound, "Content-Type", "Application/JSON; charset=utf-8").expect(200);
  }

  @Test
  void errorsAreProblemDocumentsOnRequest() {
    Reply reply = client.check("{}", "Accept", "application/problem+json");

    assertThat(reply.header("Content-Type")).startsWith("application/problem+json");
    assertThat(reply.text("/code")).isEqualTo("request.invalid");
    assertThat(
            client
                .check(object(ALICE, READ, RECORD), "Accept", "application/problem+json")
                .allowed())
        .isTrue();
  }

  @Test
  void withoutAKeyTheAnswerIs401WithAChallenge() {
    Reply reply = new Client(client.url(), "").check("{}", "X-Request-ID", "r-2");

    reply.refused(401, "auth.required");
    assertThat(reply.header("WWW-Authenticate")).startsWith("Bearer");
    assertThat(reply.header("X-Request-ID")).isEqualTo("r-2");
  }

  @ParameterizedTest
  @CsvSource({
    "execute_all,            yes no yes, true false true",
    "deny_on_first_deny,     yes no yes, true false",
    "deny_on_first_deny,     yes yes,    true true",
    "permit_on_first_permit, no yes no,  false true",
    "permit_on_first_permit, no no,      false false"
  })
  void aBatchStopsWhereItsSemanticSaysAndRecordsNoMore(
      String semantic, String ids, String answers) {
    long before = client.logSize();

    Reply reply =
        batch("'options': {'evaluations_semantic': '" + semantic + "'}", Stream.of(ids.split(" ")));

    assertThat(reply.each("/evaluations", "/decision")).containsExactly(answers.split(" "));
    assertThat(client.logSize() - before).isEqualTo(answers.split(" ").length);
  }

  @Test
  void aBatchAtTheLimitKeepsItsOrderAndOnePastIsRefused() {
    List<String> ids = new Random(1).ints(1000, 0, 2).mapToObj(n -> n == 0 ? "no" : "yes").toList();

    assertThat(batch("'options': {}", ids.stream()).each("/evaluations", "/decision"))
        .isEqualTo(ids.stream().map(id -> String.valueOf(id.equals("yes"))).toList());
    assertThat(
            batch("'options': {}", Stream.generate(() -> "yes").limit(1001))
                .refused(400, "limit.exceeded"))
        .contains("limits.batch-checks");
  }

  @Test
  void anItemReplacesAWholeDefaultAndAFaultyOneFailsAlone() {
    String items = "'evaluations': [{}, {'resource': {'id': 'yes'}}, 7, {" + RECORD + "}]";

    Reply reply = client.post(Client.EVALUATIONS, object(ALICE, READ, RECORD, items)).expect(200);

    assertThat(reply.each("/evaluations", "/decision"))
        .containsExactly("true", "false", "false", "true");
    assertThat(reply.text("/evaluations/1/context/error/message"))
        .isEqualTo("resource.type is missing");
  }

  @Test
  void aBatchWithoutItemsIsOneEvaluation() {
    assertThat(
            client
                .post(Client.EVALUATIONS, object(ALICE, READ, RECORD, "'evaluations': []"))
                .allowed())
        .isTrue();
  }

  @Test
  void anUnknownSemanticIsRefused() {
    batch("'options': {'evaluations_semantic': 'some'}", Stream.of("yes"))
        .refused(400, "request.invalid");
  }

  @Test
  void theMetadataNeedsNoKeyAndNamesRoutesThatWork() {
    Reply metadata = new Client(client.url(), "").get("/.well-known/authzen-configuration");

    assertThat(metadata.expect(200).text("/policy_decision_point"))
        .isEqualTo(client.url().toString());
    for (String route : List.of("/access_evaluation_endpoint", "/access_evaluations_endpoint")) {
      assertThat(client.post(metadata.text(route), object(ALICE, READ, RECORD)).allowed()).isTrue();
    }
  }

  private static Reply batch(String options, Stream<String> ids) {
    String items =
        ids.map(id -> object(RECORD.replace("yes", id))).collect(Collectors.joining(",", "[", "]"));
    return client.post(Client.EVALUATIONS, object(ALICE, READ, options, "'evaluations': " + items));
  }

  private static String object(String... members) {
    return "{" + String.join(", ", members) + "}";
  }
}
