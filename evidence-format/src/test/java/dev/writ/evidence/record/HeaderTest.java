package dev.writ.evidence.record;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.writ.evidence.checkpoint.Checkpoint;
import dev.writ.evidence.checkpoint.SigningKey;
import dev.writ.evidence.checkpoint.VerifierKey;
import dev.writ.evidence.tree.Hash;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.erdtman.jcs.JsonCanonicalizer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HeaderTest {
  private static final String MINIMAL =
      "{\"index\":0,\"source\":\"observed\",\"time\":\"1970-01-01T00:00:00.000000000Z\",\"type\":\"t\",\"v\":1}";
  private static final int[] CHARACTERS =
      "\0\b\t\n\f\r\u001f \"\\/a1Z\u007f\u0080é\u2028\uFB33\uFFFF😀".codePoints().toArray();

  private final Random random = new Random(8785);

  @Test
  void randomHeadersAreCanonicalAndReadBack() throws IOException {
    for (int i = 0; i < 2000; i++) {
      Header header = randomHeader();
      byte[] bytes = header.encode();
      assertThat(bytes).isEqualTo(new JsonCanonicalizer(bytes).getEncodedUTF8());
      assertThat(Header.decode(bytes)).isEqualTo(header);
    }
  }

  @Test
  void emptyMembersAreLeftOut() {
    assertThat(new String(keeping(Kept.NONE).encode(), UTF_8)).isEqualTo(MINIMAL);
  }

  @Test
  void unknownMembersArePassedOver() {
    assertThat(decode(MINIMAL.replace("}", ",\"w\":{\"x\":[null]}}")))
        .isEqualTo(keeping(Kept.NONE));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "\"control\":false",
        "\"critical\":[]",
        "\"critical\":[1]",
        "\"actor\":\"1-1-1-1-1\"",
        "\"actor\":null",
        "\"actor\":\"AAAAAAAA-0000-4000-8000-000000000000\"",
        "\"index\":0"
      })
  void aMemberHasOneSpelling(String member) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> decode("{" + member + "," + MINIMAL.substring(1)));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "2026-01-01T00:00:00Z",
        "2026-02-30T00:00:00.000000000Z",
        "2026-01-01t00:00:00.000000000Z",
        "2026-01-01T23:59:60.000000000Z"
      })
  void aTimeHasOneSpelling(String time) {
    assertThatIllegalArgumentException().isThrownBy(() -> RecordTime.parse(time));
  }

  @Test
  void anotherVersionIsToldApartFromDamage() {
    assertThatThrownBy(() -> decode("{\"index\":3,\"v\":2}"))
        .isInstanceOf(UnknownVersionException.class);
  }

  @Test
  void whatJsonCannotKeepExactIsRefused() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Kept.NONE.with("a", "\uD800"))
        .withMessageContaining("lone surrogate");
    assertThatIllegalArgumentException().isThrownBy(() -> Kept.NONE.with("\uDC00", 1));
    assertThatIllegalArgumentException().isThrownBy(() -> Kept.NONE.with("a", 1L << 53));
    assertThatIllegalArgumentException().isThrownBy(() -> Kept.NONE.with("a", List.of(1.5)));
  }

  @Test
  void aHeaderFitsAnEntryBundle() {
    int room = Header.MAX_BYTES - keeping(Kept.NONE.with("a", "")).encode().length;
    assertThat(keeping(Kept.NONE.with("a", "x".repeat(room))).encode()).hasSize(65_535);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> keeping(Kept.NONE.with("a", "x".repeat(room + 1))).encode());
  }

  @Test
  void aPredecessorReadsBack() {
    VerifierKey key = SigningKey.fromSeed("writ/b", new byte[32]).verifierKey();
    LogCreated created = new LogCreated("writ/b", key, new Checkpoint("writ/a", 9, hash()));
    assertThat(LogCreated.from(created.kept())).isEqualTo(created);
  }

  @Test
  void aNewPartHasAFreshSaltAndMustBeOneJsonObject() {
    byte[] data = "{}".getBytes(UTF_8);
    Part.Present part = Part.Present.salted(data);
    assertThat(part.commitment())
        .isEqualTo(Hash.sha256(part.salt(), data))
        .isNotEqualTo(Part.Present.salted(data).commitment());
    for (String wrong : List.of("", "[]", "{}\n", "{\n}", " {}", "{}{}")) {
      assertThatIllegalArgumentException()
          .isThrownBy(() -> Part.Present.salted(wrong.getBytes(UTF_8)));
    }
  }

  private static Header decode(String json) {
    return Header.decode(json.getBytes(UTF_8));
  }

  private static Header keeping(Kept kept) {
    return new Header(
        0,
        Instant.EPOCH,
        "t",
        Source.OBSERVED,
        null,
        false,
        null,
        null,
        null,
        null,
        List.of(),
        Map.of(),
        kept,
        List.of());
  }

  private Header randomHeader() {
    return new Header(
        count(),
        Instant.ofEpochSecond(
            random.nextLong(-62_167_219_200L, 253_402_300_800L), random.nextInt(1_000_000_000)),
        text(),
        random.nextBoolean() ? Source.OBSERVED : Source.REPORTED,
        maybe(hash()),
        random.nextBoolean(),
        maybe(link()),
        maybe(new RunLink(ref(), count(), maybe(link()), maybe(ref()))),
        maybe(ref()),
        maybe(ref()),
        some(() -> new Reference(text(), link())),
        random.nextBoolean() ? Map.of() : Map.of(Part.FACTS, hash(), Part.CONTENT, hash()),
        kept(3),
        some(this::text));
  }

  private Kept kept(int depth) {
    Kept kept = Kept.NONE;
    for (String name : some(this::text)) {
      kept =
          switch (random.nextInt(depth == 0 ? 3 : 5)) {
            case 0 -> kept.with(name, text());
            case 1 -> kept.with(name, random.nextBoolean() ? count() : -count());
            case 2 -> kept.with(name, random.nextBoolean());
            case 3 -> kept.with(name, kept(depth - 1));
            default -> kept.with(name, List.of(some(this::count), kept(depth - 1), text()));
          };
    }
    return kept;
  }

  private String text() {
    StringBuilder text = new StringBuilder();
    some(() -> CHARACTERS[random.nextInt(CHARACTERS.length)]).forEach(text::appendCodePoint);
    return text.toString();
  }

  private long count() {
    return random.nextLong() >>> random.nextInt(11, 64);
  }

  private Hash hash() {
    return Hash.leaf(Long.toString(random.nextLong()).getBytes(UTF_8));
  }

  private Link link() {
    return new Link(count(), hash());
  }

  private UUID ref() {
    return new UUID(random.nextLong(), random.nextLong());
  }

  private <T> T maybe(T value) {
    return random.nextBoolean() ? value : null;
  }

  private <T> List<T> some(Supplier<T> item) {
    return Stream.generate(item).limit(random.nextInt(5)).toList();
  }
}
