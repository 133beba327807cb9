package dev.writ.server.folder;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DataFolderTest {
  @TempDir Path temp;

  @Test
  void createsTheFolderForItsOwnerAlone() throws Exception {
    try (DataFolder folder = DataFolder.lock(temp.resolve("not yet/data"))) {
      assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(folder.path())))
          .isEqualTo("rwx------");
    }
  }

  @Test
  void namesTheHolderUntilItIsKilled() throws Exception {
    Process holder = holder();
    try {
      assertThat(holder.inputReader(UTF_8).readLine()).isEqualTo("locked");
      assertThatThrownBy(() -> DataFolder.lock(temp))
          .isInstanceOf(StartupException.class)
          .hasMessageContainingAll("pid " + holder.pid(), temp.toRealPath().toString(), "--data");
    } finally {
      holder.destroyForcibly().waitFor();
    }
    DataFolder.lock(temp).close();
  }

  @Test
  void aSecondAttemptThroughALinkFailsAndLeavesTheLockHeld() throws Exception {
    Path link = Files.createSymbolicLink(temp.resolve("link"), temp);
    try (DataFolder folder = DataFolder.lock(temp)) {
      assertThatThrownBy(() -> DataFolder.lock(link)).hasMessageContaining(folder.path() + ";");

      Process other = holder();
      other.getOutputStream().close();
      assertThat(other.inputReader(UTF_8).readLine())
          .contains("pid " + ProcessHandle.current().pid());
    }
    DataFolder.lock(link).close();
  }

  @Test
  void namesAFileThatIsInTheWay() throws Exception {
    Path file = Files.createFile(temp.resolve("file"));

    assertThatThrownBy(() -> DataFolder.lock(file)).hasMessageEndingWith(file + " is not a folder");
    assertThatThrownBy(() -> DataFolder.lock(file.resolve("data")))
        .hasMessageEndingWith(file + " is not a folder");
  }

  @Test
  void putsARefusedPermissionInWords() {
    assertThat(StartupException.because("Cannot", new AccessDeniedException("/srv/writ")))
        .hasMessage("Cannot: this user has no permission for /srv/writ");
  }

  private Process holder() throws IOException {
    return new ProcessBuilder(
            System.getProperty("java.home") + "/bin/java",
            "-cp",
            System.getProperty("java.class.path"),
            Holder.class.getName(),
            temp.toString())
        .start();
  }

  /** Another server, which holds the folder until its input ends. */
  static final class Holder {
    public static void main(String[] args) throws IOException {
      try {
        DataFolder folder = DataFolder.lock(Path.of(args[0]));
        System.out.println("locked");
        System.in.readAllBytes();
        folder.close();
      } catch (StartupException e) {
        System.out.println(e.getMessage());
      }
    }
  }
}
