package dev.writ.domain.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.writ.domain.limit.Limits;
import dev.writ.domain.problem.Problem;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JsonReaderTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "[9007199254740993,1e2,1E+2,1.50,-0,1766654428123456789,1e-1000]",
        "{\"a\\u0000b\":\"\\u0000\"}",
        "{\"\\ud800\":\"\\udc00x\\ud800\",\"?\":\"?\"}",
        "{\"🙂\":\"👩‍💻\"}"
      })
  void writesBackExactlyWhatItRead(String json) {
    assertThat(new String(Json.bytes(read(json)), UTF_8)).isEqualTo(json);
  }

  @Test
  void ignoresByteOrderMarkAndLineEnds() {
    assertThat(read("\uFEFF{\r\n  \"a\": 1\r\n}\r\n")).isEqualTo(read("{\"a\":1}"));
  }

  @Test
  void sortedFormIgnoresOrderAtEveryDepthButNotSpelling() {
    byte[] sorted = Json.sortedBytes(read("{\"b\":[{\"y\":1,\"x\":2}],\"a\":100}"));

    assertThat(Json.sortedBytes(read("{\"a\":100,\"b\":[{\"x\":2,\"y\":1}]}"))).isEqualTo(sorted);
    assertThat(Json.sortedBytes(read("{\"a\":1e2,\"b\":[{\"x\":2,\"y\":1}]}")))
        .isNotEqualTo(sorted);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ''                              | the body is empty
          {"a":1,"a":2}                   | the key "a" appears twice in one object at line 1, column 8
          {"a":1,"\\u0061":2}             | the key "a" appears twice
          {"\\ud800":1,"\\ud801":2}       | appears twice
          {"\\ufffd":1,"\\udc00":2}       | appears twice
          {"a":1} {}                      | goes on after its JSON value
          {"a":                           | not valid JSON at line 1
          [NaN]                           | not valid JSON
          [1e1001]                        | exponent
          [1e-99999999999999999999]       | exponent
          """)
  void refusesWhatReadersCouldDisagreeAbout(String json, String message) {
    assertThatThrownBy(() -> read(json)).isInstanceOf(Problem.class).hasMessageContaining(message);
  }

  @Test
  void refusesBytesThatAreNotUtf8() {
    byte[] overlongSlash = {'"', (byte) 0xC0, (byte) 0xAF, '"'};

    assertThatThrownBy(() -> JsonReader.read(overlongSlash, Limits.DEFAULT))
        .hasMessage("the body is not UTF-8 at byte 1");
  }

  @Test
  void neverQuotesMalformedText() {
    assertThatThrownBy(() -> read("{\"password\": hunter2}")).hasMessageNotContaining("hunter2");
  }

  @Test
  void allowsItsLimitsAndNotOneMore() {
    assertThat(read("[".repeat(128) + "]".repeat(128)).isArray()).isTrue();
    assertThatThrownBy(() -> read("[".repeat(129) + "]".repeat(129)))
        .hasMessageContaining("limits.json-depth");
    assertThat(read("[" + "0,".repeat(499_998) + "0]")).hasSize(499_999);
    assertThatThrownBy(() -> read("[" + "0,".repeat(499_999) + "0]"))
        .hasMessageContaining("limits.json-values");
  }

  @Test
  void anyTextSurvivesBeingStored() {
    Random random = new Random(1);
    char[] awkward = {0, '"', '\\', '\n', 'a', '?', 0xD800, 0xDBFF, 0xDC00, 0xDFFF, 0xFFFD, 0x2028};
    for (int i = 0; i < 2000; i++) {
      StringBuilder text = new StringBuilder();
      random.ints(random.nextInt(8), 0, awkward.length).forEach(n -> text.append(awkward[n]));
      ObjectNode node = JsonNodeFactory.instance.objectNode().put(text.toString(), text.toString());

      assertThat(JsonReader.read(Json.bytes(node), Limits.DEFAULT)).isEqualTo(node);
      assertThat(Json.stored(Json.bytes(node), JsonNode.class)).isEqualTo(node);
    }
  }

  private static JsonNode read(String json) {
    return JsonReader.read(json.getBytes(UTF_8), Limits.DEFAULT);
  }
}
