package dev.writ.policy.opa;

import static dev.writ.policy.Policies.OPA;
import static dev.writ.policy.Policies.bundle;
import static org.assertj.core.api.Assertions.assertThat;

import dev.writ.policy.bundle.Bundle;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AuthorizationTest {
  private static final String DECISION = "/v1/data/writ/decision?strict-builtin-errors=true";
  private static final HttpClient HTTP = DecisionClient.newHttpClient();
  private static final Credentials CREDENTIALS = Credentials.random();

  private static OpaServer server;
  private static ProcessHandle process;
  private static String address;

  @BeforeAll
  static void start(@TempDir Path folder) throws Exception {
    Bundle curious = bundle("p.rego", "package writ\ndecision := [data.system, opa.runtime()]");
    try (ServedBundle served = ServedBundle.of(curious, folder)) {
      server = OpaServer.start(OPA, folder, served, CREDENTIALS, HTTP, Duration.ofSeconds(30));
    }
    process = Servers.of(ProcessHandle.current()).get(0);
    address = Servers.address(process);
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  @Test
  void theDecisionNeedsTheToken() throws Exception {
    assertThat(send("POST", DECISION, CREDENTIALS.token()).statusCode()).isEqualTo(200);
    assertThat(send("POST", DECISION, CREDENTIALS.tokenDigest()).statusCode()).isEqualTo(401);
    assertThat(send("POST", DECISION, "").statusCode()).isEqualTo(401);
  }

  @ParameterizedTest
  @CsvSource({
    "GET, /v1/policies",
    "PUT, /v1/policies/x",
    "DELETE, /v1/policies/p.rego",
    "GET, /v1/data",
    "POST, /v1/data?strict-builtin-errors=true",
    "PUT, /v1/data/x",
    "PUT, /v1/data/writ/decision?strict-builtin-errors=true",
    "PATCH, /v1/data/writ/decision?strict-builtin-errors=true",
    "POST, /v1/data/writ/decision",
    "POST, /v1/data/writ/decision?strict-builtin-errors=true&explain=full",
    "POST, /v0/data/writ/decision?strict-builtin-errors=true",
    "POST, /v1/query",
    "POST, /v1/compile",
    "POST, /",
    "GET, /v1/config",
    "GET, /metrics"
  })
  void evenTheTokenOpensNothingElse(String method, String path) throws Exception {
    assertThat(send(method, path, CREDENTIALS.token()).statusCode()).isEqualTo(401);
  }

  @Test
  void neitherThePolicyNorTheProcessListSeesTheTokenOrOurEnvironment() throws Exception {
    assertThat(send("POST", DECISION, CREDENTIALS.token()).body())
        .contains("\"TZ\":\"UTC\"")
        .doesNotContain(CREDENTIALS.token(), "PATH", "HOME", "PWD");
    assertThat(process.info().commandLine().orElseThrow()).doesNotContain(CREDENTIALS.token());
    assertThat(address).startsWith("127.0.0.1:");
  }

  @Test
  void anotherServerOnThePortIsNotMistakenForOurs() throws Exception {
    Duration limit = Duration.ofSeconds(30);

    assertThat(new DecisionClient(HTTP, address, CREDENTIALS, limit).reachesOwnServer()).isTrue();
    assertThat(new DecisionClient(HTTP, address, Credentials.random(), limit).reachesOwnServer())
        .isFalse();
  }

  private static HttpResponse<String> send(String method, String path, String token)
      throws Exception {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(URI.create("http://" + address + path))
            .method(method, HttpRequest.BodyPublishers.ofString("{}"));
    if (!token.isEmpty()) {
      request.header("Authorization", "Bearer " + token);
    }
    return HTTP.send(request.build(), HttpResponse.BodyHandlers.ofString());
  }
}
