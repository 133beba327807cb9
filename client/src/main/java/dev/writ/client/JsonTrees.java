package dev.writ.client;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.util.RawValue;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Collection;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads and writes JSON without rounding a number or replacing a character. It needs no
 * ObjectMapper, whose start would double the time of a short-lived program's one call.
 */
final class JsonTrees {
  private static final JsonNodeFactory NODES = JsonNodeFactory.instance;
  private static final JsonFactory FACTORY =
      JsonFactory.builder()
          .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
          .streamReadConstraints(
              // The server bounds what it records; a tighter bound here would hide a whole page.
              StreamReadConstraints.builder()
                  .maxNameLength(Integer.MAX_VALUE)
                  .maxStringLength(Integer.MAX_VALUE)
                  .maxNumberLength(10_000)
                  .build())
          .build();

  private JsonTrees() {}

  static JsonParser parser(String json) throws IOException {
    return FACTORY.createParser(json.toCharArray());
  }

  static JsonNode read(String json) throws IOException {
    try (JsonParser in = parser(json)) {
      JsonNode value = in.nextToken() == null ? MissingNode.getInstance() : read(in);
      if (in.nextToken() != null) {
        throw new JsonParseException(in, "more follows the JSON value");
      }
      return value;
    }
  }

  private static JsonNode read(JsonParser in) throws IOException {
    return switch (in.currentToken()) {
      case START_OBJECT -> {
        ObjectNode object = NODES.objectNode();
        while (in.nextToken() != JsonToken.END_OBJECT) {
          String name = in.currentName();
          in.nextToken();
          object.set(name, read(in));
        }
        yield object;
      }
      case START_ARRAY -> {
        ArrayNode array = NODES.arrayNode();
        while (in.nextToken() != JsonToken.END_ARRAY) {
          array.add(read(in));
        }
        yield array;
      }
      case VALUE_STRING -> NODES.textNode(in.getText());
      case VALUE_NUMBER_INT -> NODES.numberNode(in.getBigIntegerValue());
      case VALUE_NUMBER_FLOAT -> DecimalNode.valueOf(in.getDecimalValue());
      case VALUE_TRUE, VALUE_FALSE -> NODES.booleanNode(in.getBooleanValue());
      default -> NODES.nullNode();
    };
  }

  /** UTF-8, in which surrogates are escaped, so that a lone one survives. */
  static byte[] write(Object value) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (JsonGenerator out = FACTORY.createGenerator(bytes)) {
      write(value, out);
    } catch (IOException e) {
      throw new IllegalArgumentException("a value cannot be written as JSON: " + e.getMessage(), e);
    }
    return bytes.toByteArray();
  }

  private static void write(@Nullable Object value, JsonGenerator out) throws IOException {
    if (value == null) {
      out.writeNull();
    } else if (value instanceof CharSequence text) {
      out.writeString(text.toString());
    } else if (value instanceof Boolean flag) {
      out.writeBoolean(flag);
    } else if (value instanceof Number number) {
      if (!number.toString().matches("-?[0-9]+(\\.[0-9]+)?(E[-+]?[0-9]+)?")) {
        throw new IllegalArgumentException("JSON has no number " + number);
      }
      out.writeNumber(number.toString());
    } else if (value instanceof RawValue raw) {
      String json = String.valueOf(raw.rawValue());
      if (read(json).isMissingNode()) {
        throw new IllegalArgumentException("a RawValue must hold one JSON value");
      }
      out.writeRawValue(json);
    } else if (value instanceof JsonNode node) {
      DataBinding.MAPPER.writeTree(out, node);
    } else if (value instanceof Map<?, ?> members) {
      out.writeStartObject();
      for (Map.Entry<?, ?> member : members.entrySet()) {
        out.writeFieldName(String.valueOf(member.getKey()));
        write(member.getValue(), out);
      }
      out.writeEndObject();
    } else if (value instanceof Collection<?> items) {
      out.writeStartArray();
      for (Object item : items) {
        write(item, out);
      }
      out.writeEndArray();
    } else {
      throw new IllegalArgumentException(
          "a " + value.getClass().getName() + " is not JSON; pass a Map or a JsonNode instead");
    }
  }

  /** Loaded only for a caller who already uses Jackson's trees. */
  private static final class DataBinding {
    static final ObjectMapper MAPPER = new ObjectMapper();

    private DataBinding() {}
  }
}
