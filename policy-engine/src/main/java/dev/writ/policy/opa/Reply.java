package dev.writ.policy.opa;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.writ.policy.engine.Evaluation;
import java.io.IOException;
import java.util.Arrays;
import java.util.Optional;

/**
 * An answer from OPA's Data API.
 *
 * @param body empty if it was past {@link #MAX_BYTES}
 */
record Reply(int status, Optional<byte[]> body) {
  static final int MAX_BYTES = Evaluation.Decided.MAX_BYTES + "{\"result\":}\n".length();

  private static final int MAX_MESSAGE_LENGTH = 1000;
  private static final ObjectMapper JSON =
      new ObjectMapper(
          JsonFactory.builder().disable(JsonFactory.Feature.INTERN_FIELD_NAMES).build());

  boolean mentions(String text) {
    return body.filter(bytes -> new String(bytes, UTF_8).contains(text)).isPresent();
  }

  /** Throws if this is no answer to an evaluation. */
  Evaluation toEvaluation() throws IOException {
    if (status != 200 && status != 400 && status != 500) {
      throw new IOException("HTTP status " + status);
    }
    if (body.isEmpty()) {
      return new Evaluation.Failed(
          (status == 200 ? "the decision" : "the error message")
              + " is past the limit of "
              + Evaluation.Decided.MAX_BYTES
              + " bytes");
    }
    try {
      return status == 200 ? decision(body.get()) : failure(JSON.readTree(body.get()));
    } catch (StreamConstraintsException e) {
      return new Evaluation.Failed("the decision is too deep, or has too long a name or number");
    }
  }

  /** Cuts the result out by its offsets, so that no number or escape is rewritten. */
  private static Evaluation decision(byte[] json) throws IOException {
    try (JsonParser parser = JSON.createParser(json)) {
      parser.nextToken();
      while (parser.nextToken() == JsonToken.FIELD_NAME) {
        boolean isResult = parser.currentName().equals("result");
        parser.nextToken();
        int start = (int) parser.currentTokenLocation().getByteOffset();
        parser.skipChildren().finishToken();
        if (isResult) {
          int end = (int) parser.currentLocation().getByteOffset();
          return new Evaluation.Decided(Arrays.copyOfRange(json, start, end));
        }
      }
      return new Evaluation.Undefined();
    }
  }

  private static Evaluation failure(JsonNode problem) {
    JsonNode error = problem.path("errors").has(0) ? problem.path("errors").get(0) : problem;
    String message = error.path("message").asText();
    String file = error.path("location").path("file").asText();
    if (!file.isEmpty()) {
      String path = file.replaceFirst("^(" + ServedBundle.FILE + ")?/", "");
      message = path + ":" + error.path("location").path("row").asInt() + ": " + message;
    }
    if (message.codePointCount(0, message.length()) > MAX_MESSAGE_LENGTH) {
      message = message.substring(0, message.offsetByCodePoints(0, MAX_MESSAGE_LENGTH)) + "...";
    }
    return new Evaluation.Failed(message);
  }
}
