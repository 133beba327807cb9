package dev.writ.policy.bundle;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadFeature;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;

/** Checks a JSON file. OPA names no line for a syntax error, and lets the last of two keys win. */
final class JsonData {
  private static final JsonFactory JSON =
      JsonFactory.builder()
          .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
          .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
          .build();

  private JsonData() {}

  static List<Fault> check(String path, String text) {
    try (JsonParser parser = JSON.createParser(text)) {
      try {
        JsonToken first = parser.nextToken();
        if (first == null) {
          return List.of(new Fault(path, 0, "the file is empty; write {} or remove it"));
        }
        if (first != JsonToken.START_OBJECT && !path.contains("/")) {
          return fault(path, parser, "a file at the top of the bundle must hold an object");
        }
        if (FileRole.isRootData(path)) {
          while (parser.nextToken() == JsonToken.FIELD_NAME) {
            if (parser.currentName().equals("system")) {
              return fault(path, parser, FileRole.SYSTEM_IS_RESERVED);
            }
            parser.nextToken();
            parser.skipChildren();
          }
        }
        parser.skipChildren();
        return parser.nextToken() == null
            ? List.of()
            : fault(path, parser, "a second JSON value starts here; merge it into the first");
      } catch (JsonProcessingException e) {
        return fault(path, parser, "not valid JSON: " + withoutParserAdvice(e));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static List<Fault> fault(String path, JsonParser parser, String message) {
    return List.of(new Fault(path, parser.currentLocation().getLineNr(), message));
  }

  /** Jackson's messages end in advice for programmers, such as features to enable. */
  private static String withoutParserAdvice(JsonProcessingException e) {
    return e.getOriginalMessage()
        .replaceFirst("(?s)( \\((start marker|for \\w+ starting|not recognized)|: enable `).*", "")
        .replaceFirst(", from `.*`", "");
  }
}
