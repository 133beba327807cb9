package dev.writ.evidence.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.writ.evidence.Conformance;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.erdtman.jcs.JsonCanonicalizer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The product writes only the part of RFC 8785 that headers use. It is held to the public vectors
 * within that part, and must refuse the rest. The library, which tests compare it with, is held to
 * them all.
 */
class CanonicalJsonTest {
  @Test
  void publicDocumentsMatchUnlessTheyHoldOtherNumbers() throws IOException {
    Path folder = Conformance.folder("jcs");
    int matched = 0;
    for (Path file : Conformance.files(folder.resolve("input"), ".json")) {
      String input = Files.readString(file);
      String output = Files.readString(folder.resolve("output").resolve(file.getFileName()));
      assertThat(new JsonCanonicalizer(input).getEncodedString()).isEqualTo(output);
      Object value = Conformance.parse(input);
      if (inSubset(value)) {
        assertThat(new String(CanonicalJson.encode(value), UTF_8)).isEqualTo(output);
        assertThat(read(output)).isEqualTo(value);
        matched++;
      } else {
        assertThatIllegalArgumentException().isThrownBy(() -> CanonicalJson.encode(value));
        assertThatIllegalArgumentException().isThrownBy(() -> read(output));
      }
    }
    assertThat(matched).isPositive();
  }

  @Test
  void publicNumbersMatchIfSafeIntegersAndAreRefusedIfNot() throws IOException {
    for (Path file : Conformance.files(Conformance.folder("jcs"), ".txt")) {
      for (String line : Files.readAllLines(file)) {
        String[] fields = line.split(",", 2);
        double number = Double.longBitsToDouble(Long.parseUnsignedLong(fields[0], 16));
        assertThat(new JsonCanonicalizer("[" + number + "]").getEncodedString())
            .isEqualTo("[" + fields[1] + "]");
        if (number == Math.rint(number) && Math.abs(number) < 0x1p53) {
          assertThat(new String(CanonicalJson.encode((long) number), UTF_8)).isEqualTo(fields[1]);
          assertThat(read(fields[1])).isEqualTo((long) number);
        } else {
          assertThatIllegalArgumentException().isThrownBy(() -> read(fields[1]));
        }
      }
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        " 1",
        "01",
        "-0",
        "1.0",
        "1e2",
        "9007199254740992",
        "-9007199254740992",
        "[1,]",
        "\"\\u0041\"",
        "\"\\/\"",
        "\"\\u000a\"",
        "\"\\u001F\"",
        "\"\\ud800\"",
        "\"\t\"",
        "{\"b\":1,\"a\":2}",
        "{\"a\":1,\"a\":1}",
        "1}",
        "\""
      })
  void otherSpellingsAreRefused(String json) {
    assertThatIllegalArgumentException().isThrownBy(() -> read(json));
  }

  @Test
  void deepNestingIsRefusedWithoutOverflowingTheStack() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> read("[".repeat(60_000)))
        .withMessageContaining("deep");
  }

  @Test
  void whateverIsReadIsWhatWouldBeWritten() {
    byte[] valid =
        "{\"a\":[0,-12,true,null,{}],\"b\\n\":\"\\u001f\\\"é😀\",\"c\":10}".getBytes(UTF_8);
    int accepted = 0;
    for (int at = 0; at < valid.length; at++) {
      for (int value = 0; value < 256; value++) {
        byte[] changed = valid.clone();
        changed[at] = (byte) value;
        Object decoded;
        try {
          decoded = CanonicalJson.decodeObject(changed);
        } catch (IllegalArgumentException refused) {
          continue;
        }
        assertThat(CanonicalJson.encode(decoded)).isEqualTo(changed);
        accepted++;
      }
    }
    assertThat(accepted).isGreaterThan(valid.length);
  }

  private static Object read(String json) {
    return CanonicalJson.decodeObject(("{\"\":" + json + "}").getBytes(UTF_8)).get("");
  }

  private static boolean inSubset(Object value) {
    if (value instanceof Map<?, ?> members) {
      return inSubset(List.copyOf(members.values()));
    }
    if (value instanceof List<?> items) {
      return items.stream().allMatch(CanonicalJsonTest::inSubset);
    }
    return value instanceof Long number
        ? Math.abs(number.doubleValue()) < 0x1p53
        : !(value instanceof BigDecimal);
  }
}
