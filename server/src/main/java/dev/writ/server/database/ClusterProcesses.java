package dev.writ.server.database;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;

/**
 * The processes that Writ has started on one cluster, in this life or an earlier one.
 *
 * <p>They are known by the cluster's name, which PostgreSQL puts in the title of each, and never by
 * the pid in postmaster.pid, which after a crash may be anyone's. The name comes from the folder's
 * inode, so a moved folder keeps it and a copy does not.
 */
final class ClusterProcesses {
  private static final Duration PATIENCE = Duration.ofSeconds(60);
  private static final Duration REMINDER = Duration.ofSeconds(1);
  private static final Pattern POSTMASTER = Pattern.compile("(?s)(?:/.*/)?postgres(?: .*)?");

  private final Path data;
  private final String name;

  ClusterProcesses(Path folder) throws IOException {
    this.data = Cluster.data(folder);
    this.name =
        "writ-%x-%x"
            .formatted(
                (long) Files.getAttribute(folder, "unix:dev"),
                (long) Files.getAttribute(folder, "unix:ino"));
  }

  /** The setting that marks a postmaster and its children as this cluster's. */
  String marker() {
    return "cluster_name=" + name;
  }

  /** Returns once none is left, and no lock file of theirs stands in the way of the next. */
  void stopAll() throws IOException {
    for (ProcessTable.Entry entry : ProcessTable.read()) {
      if (isPostmaster(entry)) {
        shutDown(entry.process(), () -> !isRunning(entry.process()));
      }
    }
    // Children without a postmaster hold nothing that recovery from the WAL does not bring back.
    if (!Wait.until(this::killRemaining, PATIENCE)) {
      throw new IOException("processes named " + name + " did not end, even when killed");
    }
    deleteStaleLockFile();
  }

  /**
   * Asks for a fast shutdown, which Java has no signal for, and kills a postmaster that ignores it.
   * The request is repeated because one that has only just been started may miss it.
   */
  static void shutDown(ProcessHandle postmaster, Wait.Condition ended) throws IOException {
    for (long i = 0; i < PATIENCE.dividedBy(REMINDER) && !ended.holds(); i++) {
      new ProcessBuilder("sh", "-c", "kill -s INT " + postmaster.pid())
          .redirectError(Redirect.DISCARD)
          .start();
      if (Wait.until(ended, REMINDER)) {
        return;
      }
    }
    postmaster.destroyForcibly();
  }

  /** The lines of postmaster.pid: the first is the pid, and the eighth the postmaster's state. */
  List<String> lockFile() throws IOException {
    try {
      return Files.readAllLines(data.resolve("postmaster.pid"), ISO_8859_1);
    } catch (NoSuchFileException e) {
      return List.of();
    }
  }

  private boolean isPostmaster(ProcessTable.Entry entry) {
    return POSTMASTER.matcher(entry.title()).matches()
        && entry.title().contains(" -c " + marker() + " ");
  }

  private boolean isChild(ProcessTable.Entry entry) {
    return entry.title().startsWith("postgres: " + name + ": ");
  }

  /** Unlike {@link ProcessHandle#isAlive}, false for a zombie that nobody reaps. */
  private boolean isRunning(ProcessHandle postmaster) throws IOException {
    return ProcessTable.read().stream()
        .anyMatch(entry -> entry.process().equals(postmaster) && isPostmaster(entry));
  }

  private boolean killRemaining() throws IOException {
    List<ProcessTable.Entry> remaining =
        ProcessTable.read().stream()
            .filter(entry -> isPostmaster(entry) || isChild(entry))
            .toList();
    remaining.forEach(entry -> entry.process().destroyForcibly());
    return remaining.isEmpty();
  }

  /**
   * PostgreSQL takes any live pid in its lock file, a zombie's included, for a running server. The
   * file stays only if that may be so: someone has started PostgreSQL on this cluster by hand.
   */
  private void deleteStaleLockFile() throws IOException {
    String pid = lockFile().stream().findFirst().orElse("").replace("-", "");
    boolean startedByHand =
        ProcessTable.read().stream()
            .filter(entry -> Long.toString(entry.process().pid()).equals(pid))
            .anyMatch(entry -> POSTMASTER.matcher(entry.title()).matches() && mayWorkInData(pid));
    if (!startedByHand) {
      Files.deleteIfExists(data.resolve("postmaster.pid"));
    }
  }

  private boolean mayWorkInData(String pid) {
    try {
      return Files.isSameFile(Path.of("/proc", pid, "cwd"), data);
    } catch (IOException cannotTell) {
      return true;
    }
  }
}
