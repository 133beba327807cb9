package dev.writ.evidence.verify;

import static dev.writ.evidence.verify.Verdict.ALTERED;
import static dev.writ.evidence.verify.Verdict.INCOMPLETE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.writ.evidence.checkpoint.SigningKey;
import dev.writ.evidence.export.ExportScope;
import dev.writ.evidence.tree.Hash;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What someone without the key can do to an export. */
class TamperingTest extends VerifierFixture {
  private static final List<String> LINE_FILES = List.of(RECORDS, CONTROL);

  private final TestLog log = TestLog.story();

  @ParameterizedTest
  @EnumSource
  void aChangedHeaderIsNamed(ExportScope.Kind kind) throws IOException {
    ExportFiles export = log.export(kind);
    String otherHash = "\"prev\":\"" + Hash.sha256().base64() + "\",";
    for (String file : LINE_FILES) {
      List<Long> indexes = export.indexes(file);
      for (int line = 0; line < indexes.size(); line++) {
        long index = indexes.get(line);
        assertFails(export.withEdit(file, line, "2026", "2025"), ALTERED, index, "changed");
        assertFails(export.withEdit(file, line, "\"v\":1", "\"v\":2"), ALTERED, index, "changed");
        assertFails(
            export.withEdit(file, line, "\"index\"", "\"critical\":[\"x\"],\"index\""),
            ALTERED,
            index,
            "changed");
        if (index > 0) {
          assertFails(
              export.withEdit(file, line, "\"prev\":\"[^\"]*\",", otherHash),
              ALTERED,
              index,
              "changed");
        }
      }
    }
  }

  @Test
  void ofManyChangedRecordsTheFirstIsNamed() throws IOException {
    ExportFiles export = log.exportLog();
    assertFails(
        export.with(RECORDS, export.text(RECORDS).replace("allow", "deny")), ALTERED, 2, "changed");
  }

  @ParameterizedTest
  @EnumSource
  void aDroppedRecordIsNamed(ExportScope.Kind kind) throws IOException {
    ExportFiles export = log.export(kind);
    for (String file : LINE_FILES) {
      for (int i = 0; i < export.lines(file).size(); i++) {
        int line = i;
        assertFails(
            export.withLines(file, lines -> lines.remove(line)),
            INCOMPLETE,
            export.indexes(file).get(line),
            "missing");
      }
    }
  }

  @ParameterizedTest
  @EnumSource
  void anyTwoRecordsSwappedAreAlteredAtTheEarlier(ExportScope.Kind kind) throws IOException {
    ExportFiles export = log.export(kind);
    for (String file : LINE_FILES) {
      for (int i = 0; i < export.lines(file).size(); i++) {
        for (int j = 0; j < i; j++) {
          int later = i;
          int earlier = j;
          assertFails(
              export.withLines(file, lines -> Collections.swap(lines, earlier, later)),
              ALTERED,
              export.indexes(file).get(earlier),
              "");
        }
      }
    }
  }

  @ParameterizedTest
  @EnumSource
  void anyRecordAddedAnywhereIsAltered(ExportScope.Kind kind) throws IOException {
    ExportFiles export = log.export(kind);
    for (String file : LINE_FILES) {
      for (String copy : export.lines(file)) {
        for (int i = 0; i <= export.lines(file).size(); i++) {
          int at = i;
          assertFails(export.withLines(file, lines -> lines.add(at, copy)), ALTERED);
        }
      }
    }
  }

  @Test
  void aGenuineRecordOfAnotherRunDoesNotBelong() throws IOException {
    ExportFiles export = log.export(ExportScope.Kind.RUNS);
    String foreign = log.provenLine(4);
    assertFails(
        export.withLines(RECORDS, lines -> lines.add(2, foreign)),
        ALTERED,
        4,
        "none of the exported runs");
    assertFails(
        export.withLines(CONTROL, lines -> lines.add(2, foreign)), ALTERED, 4, "does not belong");
  }

  @ParameterizedTest
  @EnumSource
  void everyCutIsIncomplete(ExportScope.Kind kind) throws IOException {
    ExportFiles export = log.export(kind);
    for (String file : LINE_FILES) {
      byte[] whole = export.files().get(file);
      int lastLine = export.text(file).lastIndexOf('\n', whole.length - 2);
      // Before each line, and at each byte of the last but its newline, which an editor may drop.
      for (int length = 0; length < whole.length - 1; length++) {
        if (length == 0 || whole[length - 1] == '\n' || length >= lastLine) {
          assertFails(export.with(file, Arrays.copyOf(whole, length)), INCOMPLETE);
        }
      }
    }
  }

  @ParameterizedTest
  @EnumSource
  void everyFlippedByteIsAltered(ExportScope.Kind kind) throws IOException {
    ExportFiles export = log.export(kind);
    Random random = new Random(8);
    for (Map.Entry<String, byte[]> file : export.files().entrySet()) {
      boolean indexIsLine = kind == ExportScope.Kind.LOG && file.getKey().equals(RECORDS);
      long line = 0;
      for (int at = 0; at < file.getValue().length; at++) {
        byte[] flipped = file.getValue().clone();
        flipped[at] ^= (byte) (1 << random.nextInt(8));
        Verification.Failed failed = assertFails(export.with(file.getKey(), flipped), ALTERED);
        if (indexIsLine) {
          assertThat(failed.record()).as("byte %d: %s", at, failed.problem()).hasValue(line);
        }
        line += file.getValue()[at] == '\n' ? 1 : 0;
      }
    }
  }

  @ParameterizedTest
  @EnumSource
  void signingAgainWithAnotherKeyFails(ExportScope.Kind kind) throws IOException {
    ExportFiles export = log.export(kind);
    SigningKey other = SigningKey.fromSeed(TestLog.ORIGIN, Hash.sha256().bytes());
    ExportFiles resigned = export.with(CHECKPOINT, other.sign(log.checkpoint()));
    assertFails(resigned, Verdict.UNKNOWN_KEY);

    Path file = Files.write(folder.resolve("resigned.zip"), resigned.zip());
    ExportVerifier trustingBoth =
        new ExportVerifier(List.of(TestLog.KEY.verifierKey(), other.verifierKey()));
    assertThat(assertFails(trustingBoth.verify(file, Progress.NONE), ALTERED).record()).hasValue(0);
  }

  @Test
  void aChainRewrittenWithoutTheKeyMissesTheCheckpoint() throws IOException {
    TestLog forged = TestLog.story();
    log.decide(null, "{\"amount\":5000}");
    forged.decide(null, "{\"amount\":50}");
    assertFails(
        log.exportLog().with(RECORDS, forged.exportLog().text(RECORDS)),
        ALTERED,
        12,
        "signed checkpoint");
  }

  @Test
  void anEarlierCheckpointCannotStandInForAnExportRecord() throws IOException {
    for (List<Integer> indexes : Arrays.asList(null, List.of(2, 3))) {
      ByteArrayOutputStream zip = new ByteArrayOutputStream();
      log.write(indexes, zip);
      assertThat(assertFails(verify(zip.toByteArray()), INCOMPLETE).problem())
          .contains("export record");
    }
  }

  @ParameterizedTest
  @EnumSource
  void aPartCannotBeLeftOutOrSlippedIn(ExportScope.Kind kind) throws IOException {
    ExportFiles export = log.export(kind);
    for (String file : LINE_FILES) {
      long index = file.equals(RECORDS) ? 2 : 7;
      int line = export.indexes(file).indexOf(index);
      String part = "\"content\":\\{\"salt\".*?}}";
      assertFails(export.withEdit(file, line, part, ""), INCOMPLETE, index, "lacks its content");
      assertFails(
          export.withEdit(file, line, part, "\"content\":{\"erased\":9}"),
          ALTERED,
          index,
          "did not erase");
      assertFails(
          export.withEdit(file, line, part, "\"content\":{\"erased\":8}"),
          ALTERED,
          index,
          "did not erase");
      assertFails(
          export.withEdit(file, line, part, "\"content\":{\"withheld\":true}"),
          ALTERED,
          index,
          "does not allow");
      assertFails(
          export.withEdit(file, line, part, "$0,\"note\":{\"withheld\":true}"),
          ALTERED,
          index,
          "does not commit");
      assertFails(export.withEdit(file, line, part, "$0,$0"), ALTERED, index, "repeated");
      assertFails(export.withEdit(file, line, "}$", ",\"note\":1}"), ALTERED, index, "changed");
    }
  }

  @Test
  void proofsCannotBeAddedOrRemovedToPassAsTheOtherScope() throws IOException {
    ExportFiles runs = TestLog.story().export(ExportScope.Kind.RUNS);
    for (int line = 0; line < runs.lines(RECORDS).size(); line++) {
      assertFails(
          runs.withEdit(RECORDS, line, ",\"proof\":.*]", ""),
          ALTERED,
          runs.indexes(RECORDS).get(line),
          "proof");
    }
    ExportFiles whole = log.exportLog();
    for (int index = 0; index < log.entries.size(); index++) {
      int line = index;
      String proven = log.provenLine(index);
      assertFails(
          whole.withLines(RECORDS, lines -> lines.set(line, proven)), ALTERED, index, "proof");
    }
  }

  @ParameterizedTest
  @EnumSource
  void aPolicyMustBeThereAndUnchanged(ExportScope.Kind kind) throws IOException {
    ExportFiles export = log.export(kind);
    assertFails(export.without(POLICY_FILE), INCOMPLETE, 1, TestLog.POLICY.toString());
    assertFails(
        export.with(POLICY_FILE + "2", "package writ"), ALTERED, 1, TestLog.POLICY.toString());
  }
}
