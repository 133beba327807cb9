package dev.writ.policy.opa;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.bisnode.opa.client.OpaClientException;
import com.bisnode.opa.client.OpaConfiguration;
import com.bisnode.opa.client.rest.OpaRestClient;
import com.bisnode.opa.client.rest.OpaServerConnectionException;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.writ.policy.engine.Evaluation;
import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpTimeoutException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.concurrent.TimeoutException;

/**
 * Asks one server for the decision. It adds to opa-java-client a token, a time limit, OPA's error
 * messages, and JSON that passes both ways as bytes, which keeps it exact.
 */
final class DecisionClient extends OpaRestClient {
  /** Without this parameter a built-in's error only makes its rule undefined, a deny rule too. */
  private static final String DECISION = "v1/data/writ/decision?strict-builtin-errors=true";

  private static final byte[] BEFORE_INPUT = "{\"input\":".getBytes(UTF_8);
  private static final Duration PROBE_LIMIT = Duration.ofSeconds(2);
  private static final ObjectMapper JSON = new ObjectMapper();

  private final String serverName;
  private final Duration timeout;
  private final HttpRequest.Builder decision;

  DecisionClient(HttpClient http, String address, Credentials credentials, Duration timeout) {
    super(new OpaConfiguration("http://" + address), http, JSON);
    this.serverName = credentials.serverName();
    this.timeout = timeout;
    this.decision =
        getBasicRequestBuilder(DECISION)
            .header("Authorization", "Bearer " + credentials.token())
            .header("Content-Type", "application/json")
            .timeout(timeout);
  }

  static HttpClient newHttpClient() {
    return HttpClient.newBuilder()
        .version(HttpClient.Version.HTTP_1_1)
        .proxy(HttpClient.Builder.NO_PROXY)
        // No step here blocks, and handing each to a pool costs more than the step itself.
        .executor(Runnable::run)
        .build();
  }

  /**
   * At the time limit the connection is closed, which is OPA's signal to cancel.
   *
   * @throws IOException if the server did not answer as OPA does
   */
  Evaluation decide(byte[] inputJson) throws IOException, InterruptedException {
    ByteBuffer body = ByteBuffer.allocate(BEFORE_INPUT.length + inputJson.length + 1);
    body.put(BEFORE_INPUT).put(inputJson).put((byte) '}');
    try {
      return exchange(
              decision.copy().POST(HttpRequest.BodyPublishers.ofByteArray(body.array())).build())
          .toEvaluation();
    } catch (IOException e) {
      if (e instanceof HttpTimeoutException || e.getCause() instanceof TimeoutException) {
        return new Evaluation.TimedOut();
      }
      throw e;
    }
  }

  /** Asks without the token, so a stranger who has taken the port learns nothing. */
  boolean reachesOwnServer() throws InterruptedException {
    try {
      return exchange(getBasicRequestBuilder("health").timeout(PROBE_LIMIT).build())
          .mentions(serverName);
    } catch (IOException notListeningYet) {
      return false;
    }
  }

  private Reply exchange(HttpRequest request) throws IOException, InterruptedException {
    ReplyReader reader = new ReplyReader(request.timeout().orElse(timeout));
    try {
      return sendRequest(request, reader).body();
    } catch (OpaServerConnectionException e) {
      throw new IOException(e.getMessage(), e);
    } catch (OpaClientException errorStatus) {
      // The library throws away the body of such a reply, but the reader still has it.
      return reader.getBody().toCompletableFuture().join();
    }
  }
}
