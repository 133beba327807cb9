package dev.writ.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.writ.cli.StandIn.Run;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CheckCommandTest {
  private static final String CHECK = "check --agent bot --action refund --resource order:a:1";
  private static final String ALLOW = "{\"decision\":true}";
  private static final String DENY = "{\"decision\":false}";

  @AutoClose private final StandIn server = new StandIn();
  @TempDir Path folder;

  @Test
  void optionsBecomeACheckWithNumbersAsTyped() {
    server.answer(200, ALLOW);

    Run run =
        server.writ(
            CHECK
                + " --arg n=1e2 --arg zip=01234 --arg to=[\"a\"] --arg q=\"7\" --arg-string id=120"
                + " --label a,b --purpose support --run r --context x=null --idempotency-key k");

    assertThat(run.status()).isZero();
    assertThat(server.last().headers().get("Idempotency-Key")).containsExactly("k");
    assertThat(server.last().text())
        .isEqualTo(
            """
            {"subject":{"type":"agent","id":"bot"},"action":{"name":"refund","properties":\
            {"n":1e2,"zip":"01234","to":["a"],"q":"7","id":"120"}},\
            "resource":{"type":"order","id":"a:1","properties":{"labels":["a,b"]}},\
            "context":{"purpose":"support","run_id":"r","x":null}}\
            """);
  }

  @ParameterizedTest
  @CsvSource({
    "--arg a=1 --arg-string a=2, a' is given twice",
    "--run r --context run_id=s, run_id' is given twice",
    "--arg a, takes NAME=VALUE",
    "--arg a=[1, is not valid JSON",
    "--subject user:x, not both",
    "check.json, not both"
  })
  void anAmbiguousCheckIsNotSent(String options, String message) {
    Run run = server.writ(CHECK + " " + options);

    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).contains(message);
    assertThat(server.requests).isEmpty();
  }

  @Test
  void anArgumentStartingWithAtIsNotExpanded() throws IOException {
    server.answer(200, ALLOW);
    Path file = Files.writeString(folder.resolve("words"), "expanded");

    server.writ(CHECK + " --purpose", "@" + file);

    assertThat(server.last().text()).contains("@" + file);
  }

  @Test
  void aDenyShowsItsReasonsEscaped() {
    server.answer(
        200,
        """
        {"decision":false,"context":{"effect":"deny","policy":"sha256:ab",
         "reasons":[{"code":"x.y","message":"No \\u001b[2J\\u202e\\nALLOWED é😀"}],
         "obligations":[{"id":"o1","type":"notify","properties":{"to":"ops"}}],
         "evidence":{"log":"writ/x","index":41,"hash":"aGk="}}}
        """);

    assertThat(server.writ(CHECK))
        .isEqualTo(
            new Run(
                1,
                """
                DENIED
                  reason      x.y
                              No \\u001b[2J\\u202e\\nALLOWED é😀
                  obligation  notify (o1) {"to":"ops"}
                  policy      sha256:ab
                  evidence    record 41 of writ/x
                """,
                ""));
    server.terminal = true;
    assertThat(server.writ(CHECK).out())
        .startsWith("\u001b[1;31mDENIED")
        .doesNotContain("\u001b[2J");
  }

  @Test
  void aFileIsSentTheSameInAnyEncoding() throws IOException {
    server.answer(200, ALLOW);
    String json = "{\r\n\"n\": 1e2, \"s\": \"é😀\\ud800\"}\r\n";
    for (Charset charset : List.of(UTF_8, UTF_16LE, UTF_16BE)) {
      for (String mark : List.of("", "\uFEFF")) {
        server.stdin = (mark + json).getBytes(charset);
        Path file = Files.write(folder.resolve("check.json"), server.stdin);

        assertThat(server.writ("check", file).status()).isZero();
        assertThat(server.writ("check").status()).isZero();
      }
    }
    assertThat(server.requests).extracting(StandIn.Request::text).containsOnly(json);
  }

  @Test
  void aBadFileIsNamedWithItsPlace() {
    server.stdin = "{\n\"a\": oops}".getBytes(UTF_8);
    assertThat(server.writ("check -").err()).contains("standard input is not valid JSON at line 2");
    server.stdin = "{\"a\": \"é\"}".getBytes(ISO_8859_1);
    assertThat(server.writ("check -").err()).contains("save it as UTF-8");
  }

  @Test
  void aBatchIsAYesOnlyAsItsSemanticSays() {
    server.stdin = "{\"evaluations\":[]}".getBytes(UTF_8);
    server.answer(200, "{\"evaluations\":[" + DENY + "," + ALLOW + "]}");

    assertThat(server.writ("check"))
        .isEqualTo(new Run(1, "1. DENIED\n2. ALLOWED\n\n1 check allowed, 1 not\n", ""));
    assertThat(server.last().line()).isEqualTo("POST /access/v1/evaluations");

    server.stdin =
        "{\"options\":{\"evaluations_semantic\":\"permit_on_first_permit\"},\"evaluations\":[]}"
            .getBytes(UTF_8);
    assertThat(server.writ("check").status()).isZero();

    server.answer(200, "{\"evaluations\":[{\"decision\":false,\"context\":{\"error\":{}}}]}");
    assertThat(server.writ("check").status()).isEqualTo(2);
  }
}
