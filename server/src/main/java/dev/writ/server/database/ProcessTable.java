package dev.writ.server.database;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.toMap;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * The machine's processes with their titles. {@link ProcessHandle.Info} will not do: it drops the
 * first argument, which is where PostgreSQL's children write who they are.
 */
final class ProcessTable {
  private ProcessTable() {}

  /** A zombie's title is not the one that it had in life. */
  record Entry(ProcessHandle process, String title) {}

  /** A handle is taken before its title is read, so it cannot lead to a later user of the pid. */
  static List<Entry> read() throws IOException {
    List<ProcessHandle> processes = ProcessHandle.allProcesses().toList();
    if (Files.exists(Path.of("/proc/self/cmdline"))) {
      return processes.stream().map(process -> new Entry(process, fromProc(process))).toList();
    }
    Map<String, String> titles = fromPs();
    return processes.stream()
        .map(process -> new Entry(process, titles.getOrDefault(Long.toString(process.pid()), "")))
        .toList();
  }

  private static String fromProc(ProcessHandle process) {
    try {
      Path title = Path.of("/proc/" + process.pid() + "/cmdline");
      return Files.readString(title, ISO_8859_1).replace('\0', ' ');
    } catch (IOException gone) {
      return "";
    }
  }

  private static Map<String, String> fromPs() throws IOException {
    Process ps = new ProcessBuilder("ps", "-A", "-ww", "-o", "pid=", "-o", "args=").start();
    return new String(ps.getInputStream().readAllBytes(), ISO_8859_1)
        .lines()
        .map(line -> line.strip().split(" +", 2))
        .filter(columns -> columns.length == 2)
        .collect(toMap(columns -> columns[0], columns -> columns[1], (first, second) -> first));
  }
}
