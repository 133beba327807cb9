package dev.writ.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class RunsTest {
  private static final String RECORDED =
      """
      {"events":[{"id":"e","evidence":{"log":"l","index":42,"hash":"h"},"flags":["clock_skew"]}]}
      """;

  @AutoClose private final LoopbackServer server = new LoopbackServer();
  private final WritClient writ = server.client();

  private String sent() {
    return server.last().body().replace('"', '\'');
  }

  @Test
  void aRunIsOpenedWithItsBudgetInExactMoney() {
    server.answer(201, "{\"run_id\":\"r\",\"status\":\"open\"}");
    Budget budget = Budget.UNLIMITED.withCost(Money.of("100.00", "EUR")).withSteps(40);

    RunEntry run = writ.runs().open(RunRequest.withId("r").workflow("refund").budget(budget));

    assertThat(sent())
        .isEqualTo(
            "{'run_id':'r','workflow':'refund',"
                + "'budget':{'cost':{'amount':100,'currency':'EUR'},'steps':40}}");
    assertThat(run.outcome()).isEmpty();
    assertThat(run.facts()).isEmpty();
  }

  @Test
  void anIdIsOneSegmentOfThePathWhateverItHolds() {
    server.answer(200, "{}");

    writ.runs().close("a/../b c+d?é%2F", Outcome.CANCELLED);

    assertThat(server.last().line())
        .isEqualTo("POST /v1/runs/a%2F..%2Fb%20c%2Bd%3F%C3%A9%252F/close");
    assertThat(sent()).isEqualTo("{'outcome':'cancelled'}");
    for (String id : List.of("", ".", "..")) {
      assertThatIllegalArgumentException().isThrownBy(() -> writ.runs().get(id));
    }
  }

  @Test
  void anEventIsSentTheSameEachTime() {
    Map<String, Object> details = new HashMap<>(Map.of("tries", 1));
    Event event =
        Event.toolResult(41, ToolStatus.SUCCESS)
            .duration(Duration.ofNanos(830_500_000))
            .details(details);
    server.answer(200, RECORDED);
    server.answer(200, RECORDED);

    RecordedEvent recorded = writ.runs().report("r", event);
    String first = sent();
    details.put("tries", 2);
    writ.runs().report("r", event);

    assertThat(sent())
        .isEqualTo(first)
        .endsWith(
            "'type':'tool_result','decision':41,'status':'success','duration_ms':830.5,"
                + "'details':{'tries':1}}]}");
    assertThat(recorded.evidence().index()).isEqualTo(42);
    assertThat(recorded.flags()).containsExactly("clock_skew");
    assertThat(Event.sandbox().members()).isNotEqualTo(Event.sandbox().members());
  }

  @Test
  void anAnswerForFewerEventsIsNoSuccess() {
    server.answer(200, RECORDED);

    assertThatThrownBy(() -> writ.runs().report("r", List.of(Event.sandbox(), Event.sandbox())))
        .isInstanceOf(UnexpectedAnswerException.class);
  }

  @Test
  void factsKeepEveryNameAndDigit() {
    server.answer(
        200,
        """
        {"facts":{"totals":{"a/b~c":0.1},"steps":3,"tokens":7,"cost":{"EUR":1234567.123456789012},
         "budget":{"tokens":10}}}
        """);

    RunFacts facts = writ.runs().get("r").facts().orElseThrow();

    assertThat(facts.totals()).isEqualTo(Map.of("a/b~c", new BigDecimal("0.1")));
    assertThat(facts.spent())
        .isEqualTo(new Usage(3, 7, List.of(Money.of("1234567.123456789012", "EUR"))));
    assertThat(facts.budget()).isEqualTo(Budget.UNLIMITED.withTokens(10));
  }

  @Test
  void aHaltSaysWhetherItIsNew() {
    server.answer(201, "{}");
    server.answer(200, "{}");

    assertThat(writ.halts().impose(HaltScope.agent("bot"), "why").created()).isTrue();
    assertThat(sent()).isEqualTo("{'scope':'agent','target':'bot','reason':'why'}");
    assertThat(writ.halts().impose(HaltScope.tenant(), "why").created()).isFalse();
    assertThat(sent()).isEqualTo("{'scope':'tenant','reason':'why'}");
  }
}
