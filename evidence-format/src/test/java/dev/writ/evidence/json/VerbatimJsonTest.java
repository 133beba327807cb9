package dev.writ.evidence.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.writ.evidence.Conformance;
import dev.writ.evidence.text.Utf8;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import org.junit.jupiter.api.Test;

class VerbatimJsonTest {
  private static final String SAMPLE =
      "{\"a\": [0,-1.5E+3,2e2,true,false,null,[],{ }],\t\"b\\\"}\":{\"c\":\"\\u0000\\\\ é€😀\"}}";

  @Test
  void agreesWithJacksonOnEveryOneByteChange() {
    byte[] valid = SAMPLE.getBytes(UTF_8);
    for (int at = 0; at < valid.length; at++) {
      for (int value = 0; value < 256; value++) {
        byte[] changed = valid.clone();
        changed[at] = (byte) value;
        assertThat(accepts(changed))
            .as("byte %d set to %d", at, value)
            .isEqualTo(isOneLineObject(changed));
      }
    }
  }

  @Test
  void copiesTheSameBytesWhereverReadsEnd() throws IOException {
    byte[] json = SAMPLE.getBytes(UTF_8);
    for (int step = 1; step <= json.length; step++) {
      int most = step;
      InputStream trickle =
          new ByteArrayInputStream((SAMPLE + ",rest").getBytes(UTF_8)) {
            @Override
            public synchronized int read(byte[] buffer, int offset, int length) {
              return super.read(buffer, offset, Math.min(length, most));
            }
          };
      ByteCursor cursor = new ByteCursor(trickle);
      ByteArrayOutputStream copy = new ByteArrayOutputStream();
      new VerbatimJson(cursor).copyObject(json.length, copy::write);
      assertThat(copy.toByteArray()).isEqualTo(json);
      assertThat(cursor.take(",rest")).isTrue();
    }
  }

  @Test
  void lengthAndDepthAreBounded() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> VerbatimJson.requireObject(SAMPLE.getBytes(UTF_8), 10))
        .withMessageContaining("over 10 bytes");
    assertThat(accepts(nested(VerbatimJson.MAX_DEPTH - 1))).isTrue();
    assertThat(accepts(nested(VerbatimJson.MAX_DEPTH))).isFalse();
  }

  private static byte[] nested(int arrays) {
    return ("{\"a\":" + "[".repeat(arrays) + "]".repeat(arrays) + "}").getBytes(UTF_8);
  }

  private static boolean accepts(byte[] json) {
    try {
      VerbatimJson.requireObject(json, Long.MAX_VALUE);
      return true;
    } catch (IllegalArgumentException e) {
      return false;
    }
  }

  private static boolean isOneLineObject(byte[] json) {
    try {
      String text = Utf8.decode(json, 0, json.length);
      return text.matches("\\{[^\r\n]*}") && Conformance.parse(text) instanceof Map;
    } catch (IOException | IllegalArgumentException e) {
      return false;
    }
  }
}
