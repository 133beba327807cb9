package dev.writ.policy.bundle;

import static dev.writ.policy.Policies.ALLOW;
import static dev.writ.policy.Policies.bundle;
import static dev.writ.policy.Policies.stockOpa;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.archivers.tar.TarConstants;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ArchiveTest {
  @Test
  void anArchiveGivesBackItsBundleAndTheSameBytes() throws Exception {
    Bundle bundle = bundle("ø/" + "long".repeat(50) + ".rego", ALLOW, "schemas/a.json", "{}");
    Bundle again = read(bundle.toArchive());

    assertThat(again).isEqualTo(bundle);
    assertThat(again.toArchive()).isEqualTo(bundle.toArchive());
  }

  @Test
  void aSpooledBundleIsTheSameBundleAndLeavesNoFile(@TempDir Path folder) throws Exception {
    Bundle bundle = bundle("p.rego", ALLOW, "empty.rego", "", "data.json", "{}");
    Content archive = Content.of(bundle.toArchive());

    try (Spool spool = Spool.in(folder)) {
      assertThat(Bundle.fromArchive(archive.open(), 1000, spool).toArchive())
          .isEqualTo(bundle.toArchive());
      assertThat(Bundle.restore(archive.open(), bundle.digest(), spool)).isEqualTo(bundle);
      assertThatThrownBy(
              () -> Bundle.restore(archive.open(), bundle("p.rego", ALLOW).digest(), spool))
          .hasMessageContaining("not the bundle that was published");
      assertThat(folder).isEmptyDirectory();
    }
  }

  @Test
  void readsWhatOpaBuildWrites(@TempDir Path folder) throws Exception {
    bundle("p.rego", ALLOW, "a/data.yaml", "b: 1").writeTo(folder);
    stockOpa(folder, "build", "-b", ".");

    assertThat(read(Files.readAllBytes(folder.resolve("bundle.tar.gz"))).files())
        .containsOnlyKeys(".manifest", "data.json", "p.rego");
  }

  @Test
  void refusesEscapesLinksAndDuplicatesAllAtOnce() throws Exception {
    byte[] archive =
        archive(
            file("a/../../x.rego", 0),
            new TarArchiveEntry("soft.rego", TarConstants.LF_SYMLINK),
            new TarArchiveEntry("hard.rego", TarConstants.LF_LINK),
            file("p.rego", 0),
            file("./p.rego", 0));

    assertThatThrownBy(() -> read(archive))
        .hasMessageContainingAll(
            "a/../../x.rego: a path must be relative",
            "soft.rego: this is a link",
            "hard.rego: this is a link",
            "p.rego: the bundle holds this file twice");
  }

  @Test
  void refusesALargeFileFromItsHeaderAloneEvenIfItWouldBeSkipped() throws Exception {
    byte[] start = Arrays.copyOf(archive(file("README", 20_000_000)), 500);

    assertThatThrownBy(() -> read(start)).isInstanceOf(BundleTooLarge.class);
  }

  @Test
  void refusesTooManyFilesAndEndlessHeaders() throws Exception {
    byte[] many =
        archive(
            IntStream.rangeClosed(0, Intake.MAX_FILES)
                .mapToObj(i -> file(i + ".md", 0))
                .toArray(TarArchiveEntry[]::new));
    TarArchiveEntry wordy = file("p.rego", 0);
    wordy.addPaxHeader("comment", "n".repeat(100_000));
    byte[] longHeader = archive(wordy);

    assertThatThrownBy(() -> read(many)).isInstanceOf(BundleTooLarge.class);
    assertThatThrownBy(() -> read(longHeader)).isInstanceOf(BundleTooLarge.class);
  }

  @Test
  void refusesEveryTruncation() throws Exception {
    byte[] whole = bundle("p.rego", ALLOW, "q.rego", ALLOW).toArchive();
    for (int length = 0; length < whole.length; length++) {
      byte[] cut = Arrays.copyOf(whole, length);
      assertThatThrownBy(() -> read(cut)).hasMessageContaining("not a whole tar.gz");
    }
  }

  @Test
  void aDamagedTarIsReadOrRejectedButNeverCrashesTheReader() throws Exception {
    byte[] whole = bundle("ø.rego", ALLOW, "data.yaml", "a: [1, {b: \"c\"}]").toArchive();
    byte[] tar = new GZIPInputStream(new ByteArrayInputStream(whole)).readAllBytes();
    Random random = new Random(1);
    int rejected = 0;
    for (int i = 0; i < 400; i++) {
      byte[] damaged = tar.clone();
      damaged[random.nextInt(tar.length)] = (byte) random.nextInt();
      ByteArrayOutputStream archive = new ByteArrayOutputStream();
      try (GZIPOutputStream gzip = new GZIPOutputStream(archive)) {
        gzip.write(damaged);
      }
      try {
        read(archive.toByteArray());
      } catch (BundleRejected e) {
        rejected++;
      }
    }
    assertThat(rejected).isPositive();
  }

  private static Bundle read(byte[] archive) throws BundleRejected {
    return Bundle.fromArchive(new ByteArrayInputStream(archive), 1_000_000);
  }

  private static TarArchiveEntry file(String name, int size) {
    TarArchiveEntry entry = new TarArchiveEntry(name);
    entry.setSize(size);
    return entry;
  }

  private static byte[] archive(TarArchiveEntry... entries) throws IOException {
    ByteArrayOutputStream archive = new ByteArrayOutputStream();
    try (TarArchiveOutputStream tar = new TarArchiveOutputStream(new GZIPOutputStream(archive))) {
      tar.setLongFileMode(TarArchiveOutputStream.LONGFILE_GNU);
      for (TarArchiveEntry entry : entries) {
        tar.putArchiveEntry(entry);
        tar.write(new byte[(int) entry.getSize()]);
        tar.closeArchiveEntry();
      }
    }
    return archive.toByteArray();
  }
}
