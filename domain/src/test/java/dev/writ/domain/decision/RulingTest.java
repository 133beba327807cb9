package dev.writ.domain.decision;

import static dev.writ.domain.Examples.check;
import static dev.writ.domain.Examples.json;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.writ.domain.check.Check;
import dev.writ.domain.finding.Scan;
import dev.writ.domain.json.Json;
import dev.writ.domain.program.Programs;
import dev.writ.domain.run.RunFacts;
import dev.writ.domain.run.RunOpening;
import java.io.IOException;
import java.nio.file.Files;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RulingTest {
  private static final Check PLAIN = check("{}", "{}");
  private static final String WITH_OBLIGATION = "'obligations': [{'id': '1', 'type': 'notify'}]";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          true                                                     | it must be a JSON object, not true
          {}                                                       | effect is missing
          {'effect': 'Allow'}                                      | effect must be one of allow, deny
          {'effect': 'allow', 'obligation': []}                    | "obligation" is not a known member
          {'effect': 'allow', 'reasons': ['fine']}                 | reasons[0] must be an object
          {'effect': 'deny', 'reasons': [{'code': 'writ.timeout'}]} | kept for Writ's own denials
          {'effect': 'allow', 'totals': {'paid': -1}}              | totals.paid must be a number that is not negative
          {'effect': 'allow', 'totals': {'paid': null}}            | totals.paid must be a number
          {'effect': 'allow', 'labels': [1]}                       | labels[0] must be a string
          {'effect': 'allow', 'countries': ['de']}                 | countries must be "any" or ISO 3166 codes
          {'effect': 'allow', 'capture': 'yes'}                    | capture must be true or false
          {'effect': 'require_approval', 'approval': {'from': []}} | approval.from must name a role
          """)
  void aMalformedResultIsADenyThatKeepsTheResult(String result, String fault) {
    Ruling ruling = Ruling.on(json(result), PLAIN, null);

    assertThat(ruling.decision().effect()).isEqualTo(Effect.DENY);
    assertThat(ruling.decision().reasons().get(0).code()).isEqualTo("writ.malformed_decision");
    assertThat(ruling.decision().reasons().get(0).message()).contains(fault);
    assertThat(ruling.result()).isEqualTo(json(result));
    assertThat(ruling.isFinal()).isFalse();
  }

  @Test
  void anAllowStandsOnlyIfTheCallerCanMeetItsObligations() {
    JsonNode result = json("{'effect': 'allow', " + WITH_OBLIGATION + "}");
    Check able = check("{}", "{'supported_obligations': ['notify']}");

    assertThat(Ruling.on(result, able, null).decision().allows()).isTrue();
    assertThat(Ruling.on(result, PLAIN, null).decision().reasons())
        .extracting(Reason::code)
        .containsExactly("writ.obligation_unsupported");
  }

  @Test
  void aDenyKeepsItsOwnReasonsWhateverItsObligations() {
    JsonNode result =
        json("{'effect': 'deny', 'reasons': [{'code': 'no'}], " + WITH_OBLIGATION + "}");

    assertThat(Ruling.on(result, PLAIN, null).decision().reasons())
        .containsExactly(new Reason("no", ""));
  }

  @Test
  void aRunThatCannotRememberALabelIsDeniedRatherThanForgetting() {
    Function<Integer, JsonNode> labelling =
        count ->
            json(
                IntStream.range(0, count)
                    .mapToObj(n -> "'l" + n + "'")
                    .collect(Collectors.joining(",", "{'effect': 'allow', 'labels': [", "]}")));
    RunFacts run = RunFacts.of(RunOpening.bare("r"));

    assertThat(Ruling.on(labelling.apply(256), PLAIN, run).decision().allows()).isTrue();
    assertThat(Ruling.on(labelling.apply(257), PLAIN, run).decision().reasons())
        .extracting(Reason::code)
        .containsExactly("writ.run_full");
  }

  @Test
  void masksEchoesInMessagesButNeverInWhatBindsTheRun() {
    Scan scan = Scan.of(check("{'password': 'residency:eu'}", "{}").content());
    JsonNode result =
        json(
            """
            {'effect': 'allow', 'labels': ['residency:eu'],
             'reasons': [{'code': 'c', 'message': 'saw residency:eu'}],
             'obligations': [{'id': '1', 'type': 't', 'properties': {'id': 'residency:eu'}}]}
            """);

    JsonNode masked = ResultMask.apply(result, scan);

    assertThat(masked.at("/labels/0").asText()).isEqualTo("residency:eu");
    assertThat(masked.at("/reasons/0/message").asText()).isEqualTo("saw [masked]");
    assertThat(masked.at("/obligations/0/properties/id").asText()).isEqualTo("[masked]");
  }

  @Test
  void aLabelThatMaskingWouldChangeSpoilsTheDecision() {
    Scan scan = Scan.of(check("{'labels': ['password:hunter2']}", "{}").content());
    JsonNode labelled = json("{'effect': 'allow', 'labels': ['password:hunter2']}");
    JsonNode explained =
        json("{'effect': 'deny', 'reasons': [{'code': 'c', 'message': 'hunter2'}]}");

    assertThat(ResultMask.spoiled(labelled, ResultMask.apply(labelled, scan))).isPresent();
    assertThat(ResultMask.spoiled(explained, ResultMask.apply(explained, scan))).isEmpty();
  }

  @Test
  void theContractAndTheSchemaKnowTheSameMembers() throws IOException {
    byte[] schema = Files.readAllBytes(Programs.home().resolve("rego/schemas/decision.json"));

    assertThat(Json.stored(schema, JsonNode.class).get("properties").fieldNames())
        .toIterable()
        .containsExactlyInAnyOrderElementsOf(DecisionContract.MEMBERS);
  }
}
