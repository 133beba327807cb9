package dev.writ.ledger.http;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.writ.domain.json.JsonReader;
import dev.writ.domain.json.Members;
import dev.writ.domain.limit.Limits;
import dev.writ.domain.problem.ProblemCode;
import java.io.IOException;
import java.io.InputStream;

/** Reads the small JSON body of a management route. */
public final class JsonBody {
  private static final int MAX_BYTES = 64 * 1024;

  private JsonBody() {}

  /** No body at all counts as an empty object. */
  public static Members read(InputStream body) throws IOException {
    byte[] bytes = body.readNBytes(MAX_BYTES + 1);
    if (bytes.length > MAX_BYTES) {
      throw ProblemCode.TOO_LARGE.because(
          "the body is larger than this route's limit of " + Limits.size(MAX_BYTES));
    }
    return Members.of(
        "the body",
        bytes.length == 0
            ? JsonNodeFactory.instance.objectNode()
            : JsonReader.read(bytes, Limits.DEFAULT));
  }
}
