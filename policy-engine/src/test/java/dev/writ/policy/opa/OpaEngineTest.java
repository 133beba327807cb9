package dev.writ.policy.opa;

import static dev.writ.policy.Policies.ALLOW;
import static dev.writ.policy.Policies.OPA;
import static dev.writ.policy.Policies.bundle;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.writ.policy.engine.Evaluation;
import dev.writ.policy.engine.LoadedPolicy;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OpaEngineTest {
  private static final String POLICY =
      """
      package writ
      decision := input.echo
      decision := count(input.count)
      decision := to_number(input.number)
      decision := input.other
      decision := time.clock([0, input.zone])
      """;

  private static OpaEngine engine;
  private static LoadedPolicy policy;

  @BeforeAll
  static void load(@TempDir Path folder) throws Exception {
    engine = new OpaEngine(OPA, folder.resolve("a space: and a colon"), Duration.ofSeconds(30));
    policy = engine.load(bundle("rules/ø.rego", POLICY));
  }

  @AfterAll
  static void close() {
    engine.close();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{\"a\":[9007199254740993,123456789012345678901234567890,1e2,0.10]}",
        "\"\\u0000 \\\" 🙂\"",
        "-1.50",
        "false",
        "null"
      })
  void valuesPassBothWaysExactly(String json) {
    assertThat(evaluate(policy, "{\"echo\":" + json + "}")).isEqualTo(decided(json));
  }

  @Test
  void takesLargeDeepAndIllFormedText() {
    String deep = "[".repeat(130) + "]".repeat(130);

    assertThat(evaluate(policy, "{\"echo\":" + deep + "}")).isEqualTo(decided(deep));
    assertThat(evaluate(policy, "{\"count\":\"" + "x".repeat(4 << 20) + "\"}"))
        .isEqualTo(decided("4194304"));
    assertThat(evaluate(policy, "{\"count\":\"\\ud800\"}")).isEqualTo(decided("1"));
  }

  @Test
  void noRuleGivesUndefined() {
    assertThat(evaluate(policy, "{}")).isEqualTo(new Evaluation.Undefined());
  }

  @Test
  void aBuiltInsErrorOrAConflictFailsWithFileAndLine() {
    assertThat(failure("{\"number\":\"abc\"}")).startsWith("rules/ø.rego:4: to_number: ");
    assertThat(failure("{\"echo\":1,\"other\":2}"))
        .matches("rules/ø.rego:[25]: .*multiple outputs");
  }

  @Test
  void boundsWhatComesBack() {
    String largest = "\"" + "x".repeat(Evaluation.Decided.MAX_BYTES - 2) + "\"";

    assertThat(evaluate(policy, "{\"echo\":" + largest + "}"))
        .isInstanceOf(Evaluation.Decided.class);
    assertThat(failure("{\"echo\":[" + largest + "]}")).contains("past the limit");
    assertThat(failure("{\"echo\":[" + largest + "," + largest + "]}")).contains("past the limit");
    assertThat(failure("{\"number\":\"" + "x".repeat(50_000) + "\"}")).hasSizeLessThan(1100);
    assertThat(failure("{\"echo\":" + "[".repeat(2000) + "]".repeat(2000) + "}"))
        .contains("too deep");
  }

  @Test
  void inputThatIsNotJsonFails() {
    assertThat(failure("{\"echo\":")).isNotEmpty();
  }

  @Test
  void theLocalTimeZoneIsUtcAndNamedZonesWork() {
    assertThat(evaluate(policy, "{\"zone\":\"Local\"}")).isEqualTo(decided("[0,0,0]"));
    assertThat(evaluate(policy, "{\"zone\":\"Asia/Tokyo\"}")).isEqualTo(decided("[9,0,0]"));
  }

  @Test
  void eachOfManyCallersGetsItsOwnAnswer() throws Exception {
    ExecutorService callers = Executors.newFixedThreadPool(16);
    List<Future<Evaluation>> answers =
        callers.invokeAll(
            IntStream.range(0, 1000)
                .<Callable<Evaluation>>mapToObj(i -> () -> evaluate(policy, "{\"echo\":" + i + "}"))
                .toList());
    callers.shutdown();

    for (int i = 0; i < answers.size(); i++) {
      assertThat(answers.get(i).get()).isEqualTo(decided(Integer.toString(i)));
    }
  }

  @Test
  void servesABundleWithRootsAndOldSyntaxBesideAnother() throws Exception {
    try (LoadedPolicy other =
        engine.load(
            bundle(
                ".manifest", "{\"roots\": [\"writ\", \"limits\"], \"rego_version\": 0}",
                "p.rego", "package writ\ndecision = data.limits.refund { print(input) }",
                "limits/data.yaml", "refund: 500"))) {
      assertThat(evaluate(other, "{\"echo\":1}")).isEqualTo(decided("500"));
      assertThat(evaluate(policy, "{\"echo\":1}")).isEqualTo(decided("1"));
    }
  }

  @Test
  void namesItsVersion() {
    assertThat(policy.engine()).matches("opa/1\\.\\d+\\.\\d+");
  }

  @Test
  void saysWhyABundleCannotBeLoadedAndLeavesNothingBehind(@TempDir Path folder) {
    try (OpaEngine other = new OpaEngine(OPA, folder, Duration.ofSeconds(1))) {
      assertThatThrownBy(() -> other.load(bundle("p.rego", ALLOW + "x := nope()")))
          .isInstanceOf(IOException.class)
          .hasMessageContaining("undefined function nope");
      assertThat(folder).isEmptyDirectory();
    }
  }

  static Evaluation evaluate(LoadedPolicy policy, String input) {
    return policy.evaluate(input.getBytes(UTF_8));
  }

  static Evaluation decided(String json) {
    return new Evaluation.Decided(json.getBytes(UTF_8));
  }

  private static String failure(String input) {
    Evaluation evaluation = evaluate(policy, input);
    assertThat(evaluation).isInstanceOf(Evaluation.Failed.class);
    return ((Evaluation.Failed) evaluation).message();
  }
}
