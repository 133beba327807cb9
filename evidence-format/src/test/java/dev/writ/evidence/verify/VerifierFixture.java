package dev.writ.evidence.verify;

import static org.assertj.core.api.Assertions.assertThat;

import dev.writ.evidence.export.ExportLayout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;

/** Runs the verifier on real files. */
abstract class VerifierFixture {
  static final String RECORDS = ExportLayout.RECORDS;
  static final String CONTROL = ExportLayout.CONTROL;
  static final String CHECKPOINT = ExportLayout.CHECKPOINT;
  static final String POLICY_FILE = ExportLayout.folderOf(TestLog.POLICY) + "writ.rego";
  static final ExportVerifier VERIFIER = new ExportVerifier(List.of(TestLog.KEY.verifierKey()));

  @TempDir Path folder;

  Verification verify(byte[] zip) throws IOException {
    Path file = Files.write(folder.resolve("export.zip"), zip);
    try {
      return VERIFIER.verify(file, Progress.NONE);
    } finally {
      Files.delete(file);
    }
  }

  Summary assertValid(ExportFiles export) throws IOException {
    Verification result = verify(export.zip());
    assertThat(result).isInstanceOf(Verification.Valid.class);
    return ((Verification.Valid) result).summary();
  }

  Verification.Failed assertFails(Verification result, Verdict verdict) {
    assertThat(result).isInstanceOf(Verification.Failed.class);
    Verification.Failed failed = (Verification.Failed) result;
    assertThat(failed.verdict()).as(failed.problem()).isEqualTo(verdict);
    assertThat(failed.problem()).matches("[ -~]+");
    return failed;
  }

  Verification.Failed assertFails(ExportFiles export, Verdict verdict) throws IOException {
    return assertFails(verify(export.zip()), verdict);
  }

  void assertFails(ExportFiles export, Verdict verdict, long record, String words)
      throws IOException {
    Verification.Failed failed = assertFails(export, verdict);
    assertThat(failed.record()).as(failed.problem()).hasValue(record);
    assertThat(failed.problem()).startsWith("record " + record + " ").contains(words);
  }
}
