package dev.writ.domain.finding;

import static dev.writ.domain.finding.Samples.GITHUB;
import static dev.writ.domain.finding.Samples.WRIT;
import static dev.writ.domain.finding.Samples.object;
import static dev.writ.domain.finding.Samples.opaque;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.writ.domain.finding.Finding.Kind;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.Timeout.ThreadMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ScanTest {
  private static final int LARGEST_CHECK = 4 << 20;

  @Test
  void kindsHaveTheNamesThatPoliciesSee() {
    assertThat(Kind.values())
        .extracting(Kind::json)
        .containsExactly("credential", "card_number", "iban", "email");
  }

  @Test
  void reportsEachKindOnceForAPlaceAndEscapesItsPointer() {
    var document = object();
    document.putArray("a/b~c").add("plain").add("a@example.com b@example.com 4111111111111111");

    Scan scan = Scan.of(document);

    assertThat(scan.findings())
        .containsExactly(
            new Finding(Kind.CARD_NUMBER, "/a~1b~0c/1"), new Finding(Kind.EMAIL, "/a~1b~0c/1"));
    assertThat(scan.masked()).isSameAs(document);
    assertThat(scan.maskedPointers()).isEmpty();
  }

  @Test
  void copiesOnlyThePathToACredential() {
    var document = object();
    document.putObject("other").put("n", 1);
    document.putArray("list").add(9007199254740993L).add("\0\ud800 " + WRIT + " 🙂");
    document.putArray("Authorization").add("anything");
    ObjectNode before = document.deepCopy();

    Scan scan = Scan.of(document);

    assertThat(document).isEqualTo(before);
    assertThat(scan.maskedPointers()).containsExactly("/list/1", "/Authorization/0");
    assertThat(scan.masked().at("/list/1").textValue()).isEqualTo("\0\ud800 [masked] 🙂");
    assertThat(scan.masked().at("/list/0")).isSameAs(document.at("/list/0"));
    assertThat(scan.masked().get("other")).isSameAs(document.get("other"));
  }

  @Test
  void masksNamesWithoutMergingMembersOrRepeatingThemInPointers() {
    var document = object();
    var keys = document.putObject("keys").put(GITHUB, 1).put("[masked]", 2).put("[masked] (2)", 3);
    keys.putObject(WRIT).put("owner", "a@example.com");

    Scan scan = Scan.of(document);

    assertThat(scan.masked().get("keys"))
        .hasToString(
            "{\"[masked] (3)\":1,\"[masked]\":2,\"[masked] (2)\":3,\"[masked] (4)\":{\"owner\":\"a@example.com\"}}");
    assertThat(scan.findings())
        .containsExactly(new Finding(Kind.CREDENTIAL, "/keys"), new Finding(Kind.EMAIL, "/keys"));
  }

  @Test
  void pointsAtTheNearestAncestorWhosePointerFits() {
    var document = object();
    document.put("a".repeat(1023), GITHUB);
    document.putObject("b").putObject("/".repeat(511)).put("c", GITHUB);

    assertThat(Scan.of(document).maskedPointers()).containsExactly("/" + "a".repeat(1023), "/b");
  }

  @Test
  void listsAHundredOfAKindButMasksThemAll() {
    var document = object();
    var list = document.putArray("list");
    for (int i = 0; i < 100; i++) {
      list.add(GITHUB);
    }
    assertThat(Scan.of(document).maskedPointers()).hasSize(100).doesNotContain("");

    list.add(GITHUB).add(WRIT).add("a@example.com");
    Scan scan = Scan.of(document);

    assertThat(scan.maskedPointers()).hasSize(101).endsWith("/list/99", "");
    assertThat(scan.findings()).contains(new Finding(Kind.EMAIL, "/list/102"));
    assertThat(scan.masked().toString()).doesNotContain(GITHUB, WRIT);
  }

  @Test
  void masksEchoesOfSecretsThatOnlyTheirNamesGaveAway() {
    Scan scan =
        Scan.of(
            object()
                .put("password", "open \"sesame\" at once")
                .put("secret", "at")
                .put("authorization", "Bearer " + opaque(10)));

    assertThat(scan.maskEchoes("got open \"sesame\" at once.")).isEqualTo("got [masked].");
    assertThat(scan.maskEchoes("[\"open \\\"sesame\\\" at once\"]")).isEqualTo("[\"[masked]\"]");
    assertThat(scan.maskEchoes("İ OPEN \"SESAME\" AT ONCE")).isEqualTo("İ [masked]");
    assertThat(scan.maskEchoes("that 'at' matters")).isEqualTo("that '[masked]' matters");
    assertThat(scan.maskEchoes(opaque(10) + " or " + GITHUB)).isEqualTo("[masked] or [masked]");
  }

  @Test
  void aTokenIsMaskedWhateverSurroundsIt() {
    var pieces =
        List.of(
            "password",
            "token",
            "pwd",
            "=",
            ":",
            "://",
            "@",
            "\"",
            "'",
            "\\",
            " ",
            "\n",
            "&",
            "Bearer ",
            "Basic ",
            "eyJ",
            ".",
            "4111",
            "DE89",
            "-",
            "\ud800",
            "%",
            "-----BEGIN ");
    var random = new Random(1);
    for (int round = 0; round < 20_000; round++) {
      var text = new StringBuilder();
      int position = random.nextInt(12);
      for (int i = 0; i < 12; i++) {
        text.append(i == position ? " " + WRIT : pieces.get(random.nextInt(pieces.size())));
      }
      String masked = Scan.of(object().put("t", text.toString())).masked().get("t").textValue();
      assertThat(masked).as("%s", text).doesNotContain("aB3", "0123");
    }
  }

  // The time limits below only end a hang: quadratic work on these inputs takes hours.

  @ParameterizedTest
  @Timeout(value = 120, threadMode = ThreadMode.SEPARATE_THREAD)
  @ValueSource(
      strings = {
        "a",
        "4",
        "4111 ",
        "DE89 ",
        "a@",
        "a:",
        "://a:",
        "eyJ-",
        "eyJaaaaaaaaa_",
        "sk-",
        "Basic ",
        "bearer-",
        "pwd=/",
        "pwd='/",
        "pwd=\\\"/",
        "password=&",
        "password=a ",
        "-----BEGIN ",
        "\\"
      })
  void finishesOnTheLargestRepetitiveText(String unit) {
    String text = unit.repeat(LARGEST_CHECK / unit.length()) + " " + WRIT;

    assertThat(Scan.of(object().put("text", text)).masked().get("text").textValue())
        .endsWith("[masked]");
  }

  @Test
  @Timeout(value = 120, threadMode = ThreadMode.SEPARATE_THREAD)
  void finishesOnManySecretNamesBelowALongOne() {
    var document = object();
    var members = document.putObject("n".repeat(LARGEST_CHECK / 2));
    for (int i = 0; i < 80_000; i++) {
      members.put("password=x" + i, i);
    }

    Scan scan = Scan.of(document);

    assertThat(scan.maskedPointers()).containsExactly("");
    assertThat(scan.masked().elements().next().size()).isEqualTo(80_000);
    assertThat(scan.maskEchoes("x79999 ".repeat(80_000))).doesNotContain("x", "9");
  }
}
