package dev.writ.domain.finding;

import static dev.writ.domain.finding.Samples.kindsIn;
import static dev.writ.domain.finding.Samples.object;
import static org.assertj.core.api.Assertions.assertThat;

import dev.writ.domain.finding.Finding.Kind;
import java.math.BigInteger;
import java.util.Random;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PersonalDataTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "4111111111111111",
        "Pay with 4111 1111 1111 1111.",
        "5555-5555-5555-4444",
        "2223003122003222",
        "3782 822463 10005",
        "3056 930902 5904",
        "6011\u00a01111\u00a01111\u00a01117",
        "6205 5000 0000 0000 004",
        "in 2026 4111 1111 1111 1111 123",
        "ann,4111111111111111,12/28"
      })
  void findsCardNumbers(String text) {
    assertThat(kindsIn(text)).containsExactly(Kind.CARD_NUMBER);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "DE89370400440532013000",
        "to GB82 WEST 1234 5698 7654 32, please",
        "nl91abna0417164300",
        "NO93-8601-1117-947",
        "FR14 2004 1010 0505 0001 3M02 606",
        "MT84MALT011000012345MTLCAST001S"
      })
  void findsIbans(String text) {
    assertThat(kindsIn(text)).containsExactly(Kind.IBAN);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"a@example.com", "Ann <ann+x@mail.example.co.uk>.", "jörg@müller.example"})
  void findsEmailAddresses(String text) {
    assertThat(kindsIn(text)).containsExactly(Kind.EMAIL);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "4111111111111112",
        "9111111111111110",
        "41111111111111110000",
        "0.4111111111111111",
        "f4111111111111111",
        "41 11 11 11 11 11 11 11",
        "41111111-1111-1111-1111-111111111111",
        "DE89370400440532013001",
        "DE893704004405320130001",
        "ZZ89370400440532013000",
        "lodash@4.17.21",
        "ask @ann.smith",
        "root@localhost"
      })
  void passesOverLookalikes(String text) {
    assertThat(kindsIn(text)).isEmpty();
  }

  @Test
  void theDigitsOfAnIbanAreNotAlsoACard() {
    var digits = new BigInteger("411111111111111100" + "131400");
    String iban =
        "DE%02d 4111 1111 1111 1111 00"
            .formatted(98 - digits.mod(BigInteger.valueOf(97)).intValue());
    assertThat(kindsIn(iban)).containsExactly(Kind.IBAN);
  }

  @Test
  void findsACardNumberSentAsAnInteger() {
    var document = object().put("card", 4111111111111111L).put("debt", -4111111111111111L);
    assertThat(Scan.of(document).findings())
        .containsExactly(new Finding(Kind.CARD_NUMBER, "/card"));
  }

  @Test
  void timestampsAndUuidsAreNeverFindings() {
    var random = new Random(1);
    for (int i = 0; i < 20_000; i++) {
      long nanos = random.nextLong(1_000_000_000_000_000_000L, 3_000_000_000_000_000_000L);
      var uuid = new UUID(decimalNibbles(random), decimalNibbles(random));
      var document =
          object()
              .put("nanos", nanos)
              .put(
                  "text",
                  nanos + " " + uuid + " " + new UUID(random.nextLong(), random.nextLong()));
      assertThat(Scan.of(document).findings()).as("%s", document).isEmpty();
    }
  }

  private static long decimalNibbles(Random random) {
    return Long.parseUnsignedLong(Long.toString(random.nextLong(10_000_000_000_000_000L)), 16);
  }
}
