package dev.writ.domain;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.writ.domain.check.Check;
import dev.writ.domain.json.JsonReader;
import dev.writ.domain.json.Members;
import dev.writ.domain.limit.Limits;

/** JSON for tests, written with single quotes. */
public final class Examples {
  private Examples() {}

  public static JsonNode json(String text) {
    return JsonReader.read(text.replace('\'', '"').getBytes(UTF_8), Limits.DEFAULT);
  }

  public static Check check(String properties, String context) {
    String request =
        """
        {'subject': {'type': 'agent', 'id': 'bot'}, 'action': {'name': 'pay', 'properties': %s},
         'resource': {'type': 'order', 'id': '1'}, 'context': %s}
        """;
    return Check.read(Members.of("the body", json(request.formatted(properties, context))));
  }
}
