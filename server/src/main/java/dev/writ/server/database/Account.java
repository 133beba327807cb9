package dev.writ.server.database;

import dev.writ.server.folder.StartupException;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Whom PostgreSQL runs as, since it refuses to run as root.
 *
 * @param prefix a command that takes on the account and then becomes the command after it
 */
record Account(List<String> prefix) {
  private static final int ROOT = 0;
  private static final int NOBODY = 65534;

  /** An account that can run {@code postgres} on {@code data}, which need not exist yet. */
  static Account choose(Path postgres, Path folder, Path data)
      throws IOException, StartupException {
    if (!succeeds(List.of("sh", "-c", "test \"$(id -u)\" = 0"))) {
      return new Account(List.of());
    }
    int owner = Files.exists(data) ? (int) Files.getAttribute(data, "unix:uid") : ROOT;
    Account namespace = new Account(List.of("unshare", "-U"));
    if (owner == ROOT && namespace.canReach(postgres, folder)) {
      return namespace;
    }
    Account other = user(owner == ROOT ? NOBODY : owner);
    if (!other.canReach(postgres, folder)) {
      throw new StartupException(
          "PostgreSQL refuses to run as root, and neither unshare nor setpriv can give it another"
              + " user here; run Writ as an ordinary user, or set WRIT_DATABASE_URL");
    }
    if (owner == ROOT && Files.exists(data)) {
      handOver(data);
    }
    return other;
  }

  List<String> command(List<String> command) {
    List<String> whole = new ArrayList<>(prefix);
    whole.addAll(command);
    return whole;
  }

  /**
   * The data folder is root's alone, as is /root, so the user keeps one capability: to pass file
   * permissions. The secure bit makes access(2), which PostgreSQL calls, honour it as well.
   */
  private static Account user(int id) {
    return new Account(
        List.of(
            "setpriv",
            "--reuid=" + id,
            "--regid=" + NOBODY,
            "--clear-groups",
            "--no-new-privs",
            "--securebits=+no_setuid_fixup",
            "--inh-caps=+dac_override",
            "--ambient-caps=+dac_override"));
  }

  private boolean canReach(Path postgres, Path folder) {
    String test = "test -x \"$1\" && test -w \"$2\"";
    return succeeds(
        command(List.of("sh", "-c", test, "sh", postgres.toString(), folder.toString())));
  }

  /** The top folder changes hands last, so that an interrupted hand-over is done again. */
  private static void handOver(Path data) throws IOException {
    String owner = Integer.toString(NOBODY);
    if (!succeeds(
        List.of("find", data + "/.", "-depth", "-exec", "chown", "-h", owner, "{}", "+"))) {
      throw new IOException("cannot make user " + NOBODY + " the owner of " + data);
    }
  }

  private static boolean succeeds(List<String> command) {
    try {
      ProcessBuilder probe = new ProcessBuilder(command).redirectErrorStream(true);
      return probe.redirectOutput(Redirect.DISCARD).start().onExit().join().exitValue() == 0;
    } catch (IOException notInstalled) {
      return false;
    }
  }
}
