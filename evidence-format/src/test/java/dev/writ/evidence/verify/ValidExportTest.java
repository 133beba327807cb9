package dev.writ.evidence.verify;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.writ.evidence.export.ExportScope;
import dev.writ.evidence.record.Erasure;
import dev.writ.evidence.record.Link;
import dev.writ.evidence.record.Part;
import dev.writ.evidence.tree.Hash;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class ValidExportTest extends VerifierFixture {
  private final TestLog log = TestLog.story();

  @Test
  void aWholeLogIsSummedUp() throws IOException {
    assertThat(assertValid(log.exportLog()))
        .isEqualTo(
            new Summary(
                TestLog.ORIGIN,
                TestLog.KEY.verifierKey(),
                ExportScope.wholeLog(12),
                12,
                4,
                12,
                Instant.parse("2026-01-01T00:00:00.000000001Z"),
                Instant.parse("2026-01-01T00:00:11.000000001Z"),
                List.of(TestLog.POLICY),
                1,
                0,
                2,
                1,
                List.of()));
  }

  @Test
  void aRunExportStatesWhatIsOpenErasedAndWithheld() throws IOException {
    log.replaceContent(7, new Part.Withheld());
    ExportScope scope =
        ExportScope.runs(
            6, List.of(log.head(TestLog.RUN), log.head(TestLog.CHILD)), Set.of(Part.CONTENT));
    Summary summary = assertValid(log.exportAs(scope.kept(), List.of(2, 3, 5, 6, 8)));
    assertThat(summary.scope()).isEqualTo(scope);
    assertThat(
            List.of(summary.openRuns(), summary.sealedRuns(), summary.erased(), summary.withheld()))
        .containsOnly(1L);
  }

  @Test
  void anErasedControlRecordCountsOnce() throws IOException {
    log.erase(7);
    assertThat(assertValid(log.exportLog()).erased()).isEqualTo(2);
  }

  @Test
  void aNewLogAndItsLaterExportsVerify() throws IOException {
    TestLog fresh = new TestLog();
    assertThat(assertValid(fresh.exportLog()).records()).isEqualTo(2);
    assertThat(assertValid(fresh.exportLog()).records()).isEqualTo(3);
  }

  @Test
  void hostileValuesAreKeptByteForByte() throws IOException {
    List<String> contents =
        List.of(
            "{\"\\u0000\":\"\\u0000\",\"\\ud800\":\"\\udc00\",\"e\":\"😀\u2028\u0085\uFEFF\u007f\"}",
            "{\"n\":[9007199254740993,1e2,-0,1E+999999999999," + "9".repeat(5000) + "]}",
            "{\"s\":\"}},\\\"proof\\\":[]}\\\\\", \"s\" : {\"header\":{}}}",
            "{\"d\":" + "[{\"d\":".repeat(1000) + "0" + "}]".repeat(1000) + "}",
            "{\"" + "k".repeat(100_000) + "\":\"" + "é\\n".repeat(6_000_000) + "\"}");
    contents.forEach(content -> log.decide(TestLog.OTHER, content));
    for (ExportFiles export : List.of(log.exportLog(), log.exportRuns(TestLog.OTHER))) {
      assertValid(export);
      assertThat(contents.stream().allMatch(export.text(RECORDS)::contains)).isTrue();
    }
  }

  @Test
  void thousandsOfInterleavedRunsAreFollowedWithSteadyProgress() throws IOException {
    for (int round = 0; round < 2; round++) {
      for (int run = 0; run < 3000; run++) {
        log.decide(new UUID(7, run), "{}");
      }
    }
    IntStream.range(0, 1000).forEach(run -> log.seal(new UUID(7, run)));
    ExportFiles export = log.exportLog();
    long size = (long) export.files().get(RECORDS).length + export.files().get(CONTROL).length;
    List<Long> steps = new ArrayList<>();

    Verification result =
        VERIFIER.verify(
            Files.write(folder.resolve("many.zip"), export.zip()),
            (done, total) -> {
              assertThat(total).isEqualTo(size);
              steps.add(done);
            });

    Summary summary = ((Verification.Valid) result).summary();
    assertThat(List.of(summary.openRuns(), summary.sealedRuns())).containsExactly(2002L, 1001L);
    assertThat(steps).isSorted().hasSizeGreaterThan(10).endsWith(size);
  }

  @Test
  void onlyTheNewestLinksAreRemembered() {
    Links links = new Links(3);
    LongStream.of(1, 3, 5, 7, 9).forEach(index -> links.add(log.link((int) index)));
    assertThat(
            LongStream.range(0, 11)
                .filter(index -> links.contradicts(new Link(index, Hash.sha256()))))
        .containsExactly(5L, 7L, 9L);
    assertThat(links.contradicts(log.link(7))).isFalse();
  }

  @Test
  void overlappingErasedRangesCoverExactlyTheirRecords() throws Finding {
    Erasure erasure =
        new Erasure(
            List.of(new Erasure.Range(12, 12), new Erasure.Range(2, 9), new Erasure.Range(4, 5)));
    Erasures erasures = new Erasures();
    erasures.add(20, erasure);
    for (long index = 0; index < 20; index++) {
      long record = index;
      if (erasure.covers(record)) {
        erasures.requireCovered(record, 20);
      } else {
        assertThatThrownBy(() -> erasures.requireCovered(record, 20)).isInstanceOf(Finding.class);
      }
    }
  }
}
