package dev.writ.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.util.RawValue;
import com.sun.net.httpserver.Headers;
import java.math.BigDecimal;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class CheckTest {
  @AutoClose private final LoopbackServer server = new LoopbackServer();

  static Check.Builder refund() {
    return Check.builder().subject("agent", "bot").action("refund").resource("order", "A-1");
  }

  @Test
  void sendsAnAuthzenRequestAndReadsTheDecision() {
    server.answer(
        200,
        """
        {"decision":true,"novel":1,"context":{"effect":"allow","policy":"sha256:ab","replayed":true,
         "reasons":[{"code":"c","message":"m","novel":[]}],
         "obligations":[{"id":"o","type":"notify","properties":{"n":9007199254740993}}],
         "evidence":{"log":"writ/x","index":41,"hash":"aGk="}}}\
        """);

    Decision decision =
        server.client().check(refund().runId("r-1").build().withIdempotencyKey("step 1"));

    assertThat(server.last().line()).isEqualTo("POST /access/v1/evaluation");
    assertThat(server.last().body())
        .isEqualTo(
            """
            {"subject":{"type":"agent","id":"bot"},"action":{"name":"refund"},\
            "resource":{"type":"order","id":"A-1"},"context":{"run_id":"r-1"}}\
            """);
    Headers headers = server.last().headers();
    assertThat(headers.get("Authorization")).containsExactly("Bearer " + LoopbackServer.KEY);
    assertThat(headers.get("Idempotency-Key")).containsExactly("step 1");
    assertThat(headers.get("Accept")).containsExactly("application/json, application/problem+json");
    assertThat(decision.allowed()).isTrue();
    assertThat(decision.replayed()).isTrue();
    assertThat(decision.reasons()).containsExactly(new Reason("c", "m"));
    assertThat(decision.policy()).contains("sha256:ab");
    assertThat(decision.evidence()).contains(new Receipt("writ/x", 41, "aGk="));
    assertThat(decision.obligations().get(0).properties().get("n").longValue())
        .isEqualTo(9007199254740993L);
  }

  @Test
  void numbersNulAndLoneSurrogatesTravelIntact() {
    Check check =
        refund()
            .actionProperty("big", 9007199254740993L)
            .actionProperty("price", new BigDecimal("0.10"))
            .actionProperty("raw", new RawValue("1e2"))
            .actionProperty("odd\ud800", List.of("a\0b", "\udc00"))
            .actionProperty("tree", JsonNodeFactory.instance.arrayNode().add("\ud800"))
            .actionProperty("none", null)
            .build();
    server.answer(200, "{\"decision\":false}");

    server.client().checkAll(Batch.of(List.of(check)));

    assertThat(server.last().body())
        .contains(
            """
            {"big":9007199254740993,"price":0.10,"raw":1e2,"odd\\uD800":["a\\u0000b","\\uDC00"],\
            "tree":["\\uD800"],"none":null}\
            """);
  }

  @Test
  void rawJsonIsSentByteForByte() {
    String json = "{ \"a\": 1e2, \"a\": \"\\ud800 é\" }";
    server.answer(200, "{\"decision\":false}");

    server.client().check(Check.fromJson(json.getBytes(UTF_8)));

    assertThat(server.last().body()).isEqualTo(json);
  }

  @Test
  void refusesWhatItCouldNotSendFaithfully() {
    for (Object value : List.of(Double.NaN, new Object(), new RawValue("1,\"admin\":true"))) {
      assertThatThrownBy(() -> refund().context("x", value).build())
          .isInstanceOf(IllegalArgumentException.class);
    }
    assertThatThrownBy(() -> Check.builder().action("a").build()).hasMessageContaining("subject");
    assertThatThrownBy(() -> refund().build().withIdempotencyKey("é"))
        .hasMessageContaining("ASCII");
    assertThatThrownBy(() -> Batch.of(List.of(refund().build().withIdempotencyKey("k"))))
        .hasMessageContaining("give the batch one");
  }

  @Test
  void aBatchAnswersInOrderAndNamesItsFaultyItems() {
    server.answer(
        200,
        """
        {"evaluations":[{"decision":true},
         {"decision":false,"context":{"effect":"require_approval"}},
         {"decision":false,"context":{"effect":"novel"}},
         {"decision":false,"context":{"error":{"status":400,"code":"request.invalid","message":"no"}}}]}
        """);

    List<Decision> decisions =
        server
            .client()
            .checkAll(Batch.of(List.of(refund().build()), Batch.Semantic.DENY_ON_FIRST_DENY))
            .decisions();

    assertThat(server.last().line()).isEqualTo("POST /access/v1/evaluations");
    assertThat(server.last().body()).contains("\"evaluations_semantic\":\"deny_on_first_deny\"");
    assertThat(decisions)
        .extracting(Decision::effect)
        .containsExactly(Effect.ALLOW, Effect.REQUIRE_APPROVAL, Effect.DENY, Effect.DENY);
    assertThat(decisions.get(3).problem().map(Problem::code)).contains("request.invalid");
  }
}
