package dev.writ.server.database;

import dev.writ.server.folder.StartupException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** One life of PostgreSQL's main process, as a child of this one. */
final class Postmaster {
  static final String HOST = "127.0.0.1";

  /** Long enough to replay the whole WAL on a slow disk. */
  private static final Duration RECOVERY = Duration.ofMinutes(15);

  /** On the command line, where no configuration file can weaken them. */
  private static final List<String> GUARANTEES =
      List.of(
          "listen_addresses=" + HOST,
          "unix_socket_directories=",
          "fsync=on",
          "synchronous_commit=on",
          "full_page_writes=on");

  private final Cluster cluster;
  private final ClusterProcesses processes;
  private final Process process;

  private Postmaster(Cluster cluster, ClusterProcesses processes, Process process) {
    this.cluster = cluster;
    this.processes = processes;
    this.process = process;
  }

  static Postmaster launch(Cluster cluster, ClusterProcesses processes, int port)
      throws IOException {
    List<String> arguments =
        new ArrayList<>(List.of("-c", processes.marker(), "-D", cluster.data().toString()));
    arguments.addAll(List.of("-p", Integer.toString(port)));
    GUARANTEES.forEach(setting -> arguments.addAll(List.of("-c", setting)));
    ProcessBuilder postgres = cluster.program("postgres", arguments);
    Process process =
        postgres
            .command(Stream.concat(inNewSession().stream(), postgres.command().stream()).toList())
            .start();
    process.getOutputStream().close();
    return new Postmaster(cluster, processes, process);
  }

  void awaitReady() throws IOException, StartupException {
    if (!Wait.until(() -> !process.isAlive() || isReady(), RECOVERY) || !process.isAlive()) {
      throw cluster.log().failure("PostgreSQL did not start");
    }
  }

  /** Returns the exit status. */
  int awaitExit() throws InterruptedException {
    return process.waitFor();
  }

  void stop() throws IOException {
    ClusterProcesses.shutDown(process.toHandle(), () -> !process.isAlive());
  }

  private boolean isReady() throws IOException {
    List<String> lines = processes.lockFile();
    return lines.size() >= 8
        && lines.get(0).equals(Long.toString(process.pid()))
        && lines.get(7).strip().equals("ready");
  }

  /**
   * Outside the terminal's session, PostgreSQL does not hear Ctrl-C, and so outlasts the requests
   * that the server is finishing. macOS has no setsid(1).
   */
  private static List<String> inNewSession() {
    return Stream.of("/usr/bin/setsid", "/bin/setsid")
        .filter(setsid -> Files.isExecutable(Path.of(setsid)))
        .findFirst()
        .map(List::of)
        .orElse(List.of("perl", "-MPOSIX", "-e", "setsid; exec @ARGV or die $!", "--"));
  }
}
