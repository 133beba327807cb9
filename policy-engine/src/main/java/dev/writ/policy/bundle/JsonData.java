package dev.writ.policy.bundle;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** Checks a JSON file. OPA names no line for a syntax error, and lets the last of two keys win. */
final class JsonData {
  private static final JsonFactory JSON =
      JsonFactory.builder()
          // Strings are skipped unread, so this bounds only what a number or a key can buffer.
          .streamReadConstraints(StreamReadConstraints.builder().maxStringLength(1 << 20).build())
          .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
          .build();

  private JsonData() {}

  static List<Fault> check(String path, Content content) {
    try (JsonParser parser = JSON.createParser(content.reader())) {
      try {
        JsonToken first = parser.nextToken();
        if (first == null) {
          return List.of(new Fault(path, 0, "the file is empty; write {} or remove it"));
        }
        if (first != JsonToken.START_OBJECT && !path.contains("/")) {
          return fault(path, parser, "a file at the top of the bundle must hold an object");
        }
        List<Fault> ofKeys = checkKeys(path, parser);
        if (!ofKeys.isEmpty()) {
          return ofKeys;
        }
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

  /** Reads to the end of the value that the parser is at, or to its first fault. */
  private static List<Fault> checkKeys(String path, JsonParser parser) throws IOException {
    Deque<Names> open = new ArrayDeque<>();
    int openKeys = 0;
    for (JsonToken token = parser.currentToken(); ; token = parser.nextToken()) {
      if (token == JsonToken.START_OBJECT) {
        open.push(new Names());
      } else if (token == JsonToken.END_OBJECT) {
        openKeys -= open.pop().size();
      } else if (token == JsonToken.FIELD_NAME) {
        String key = parser.currentName();
        if (open.element().put(key, 1) != Names.ABSENT) {
          return fault(path, parser, "the key " + key + " is already in this object; keep one");
        }
        if (++openKeys > Names.MAX_KEYS) {
          return fault(path, parser, Names.TOO_MANY_KEYS);
        }
        if (open.size() == 1 && key.equals("system") && FileRole.isRootData(path)) {
          return fault(path, parser, FileRole.SYSTEM_IS_RESERVED);
        }
      }
      if (parser.getParsingContext().inRoot()) {
        return List.of();
      }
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
