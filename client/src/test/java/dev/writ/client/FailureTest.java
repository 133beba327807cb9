package dev.writ.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.sun.net.httpserver.HttpExchange;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FailureTest {
  private static final Check CHECK = CheckTest.refund().build();

  @AutoClose private final LoopbackServer server = new LoopbackServer();

  private Problem problem() {
    return catchThrowableOfType(ProblemException.class, () -> server.client().check(CHECK))
        .problem();
  }

  private WritClient impatient() {
    return WritClient.builder(server.url()).apiKey("k").timeout(Duration.ofMillis(500)).build();
  }

  @Test
  void aProblemDocumentKeepsItsCodeDetailAndFaults() {
    server.answer(
        422,
        """
        {"code":"policy.rejected","detail":"2 faults",
         "errors":[{"file":"a.rego","line":3,"message":"bad"},{"file":null,"message":"worse"}]}
        """,
        "Retry-After",
        "7");

    Problem problem = problem();

    assertThat(problem.status()).isEqualTo(422);
    assertThat(problem).hasToString("2 faults (policy.rejected)");
    assertThat(problem.retryAfter()).contains(Duration.ofSeconds(7));
    assertThat(problem.faults())
        .containsExactly(new PolicyFault("a.rego", 3, "bad"), new PolicyFault("", 0, "worse"));
  }

  @Test
  void readsAuthzenTextErrorsAndThoseOfProxies() {
    server.answer(400, "subject.id is missing", "X-Writ-Error", "request.invalid");
    server.answer(502, "<html>Bad Gateway</html>");

    assertThat(problem()).hasToString("subject.id is missing (request.invalid)");
    assertThat(problem().code()).isEqualTo("http.502");
  }

  @Test
  void theKeyAppearsInNoMessage() {
    server.answer(401, "{\"detail\":\"Bearer " + LoopbackServer.KEY + " is wrong\"}");

    assertThat(problem().detail()).isEqualTo("Bearer [API key] is wrong");
    assertThatThrownBy(() -> WritClient.create(server.url(), "secret\n"))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageNotContaining("secret");
    assertThatThrownBy(() -> WritClient.create(URI.create("http://a:secret@localhost"), "k"))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageNotContaining("secret");
  }

  @Test
  void aRedirectIsNotFollowed() {
    server.answer(307, "", "Location", server.url() + "/elsewhere");

    assertThatThrownBy(() -> server.client().check(CHECK))
        .isInstanceOf(UnexpectedAnswerException.class);
    assertThat(server.received).hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"", "<html>", "[]", "{}", "{\"decision\":\"true\"}", "{\"decision\":true"})
  void anAnswerThatIsNoDecisionIsNeverAnAllow(String body) {
    server.answer(200, body);

    assertThatThrownBy(() -> server.client().check(CHECK))
        .isInstanceOf(UnexpectedAnswerException.class);
  }

  @Test
  void aStoppedServerIsUnreachable() {
    server.close();

    assertThatThrownBy(() -> server.client().check(CHECK))
        .isInstanceOf(UnreachableException.class)
        .hasMessageContaining(server.url() + ": nothing accepts connections");
  }

  @Test
  void aCheckIsNotSentAgainWhenTheConnectionBreaks() {
    server.answer(HttpExchange::close);

    assertThatThrownBy(() -> server.client().check(CHECK)).isInstanceOf(UnreachableException.class);
    assertThat(server.received).hasSize(1);
  }

  @Test
  void theTimeoutCoversTheBody() {
    server.answer(LoopbackServer::begin);

    assertThatThrownBy(() -> impatient().check(CHECK))
        .isInstanceOf(UnreachableException.class)
        .hasMessageContaining("no answer within 500 ms");
  }

  @Test
  void aStalledExportFails() {
    server.answer(LoopbackServer::begin);

    assertThatThrownBy(() -> impatient().log().export(ExportScope.wholeLog()).zip().readAllBytes())
        .hasMessageContaining("500 ms");
  }

  @Test
  void aBrokenExportNeverLooksFinished() throws IOException {
    server.answer(LoopbackServer::begin);

    try (Export export = server.client().log().export(ExportScope.wholeLog())) {
      server.close();
      assertThatThrownBy(() -> export.zip().readAllBytes()).hasMessageContaining("broke");
    }
  }
}
