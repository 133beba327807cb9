package dev.writ.domain.program;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Finds the programs that Writ runs, through {@code scripts/provide}, which installs them. */
public final class Programs {
  private Programs() {}

  /** The folder that holds the launcher and its scripts. */
  public static Path home() {
    String home = System.getProperty("writ.home");
    if (home == null) {
      throw new IllegalStateException("writ.home is not set; start Writ with its launcher, writ");
    }
    return Path.of(home);
  }

  /**
   * Returns the executable for a name in the pinned list, optionally followed by a version.
   * Progress, and how to install the program by hand after a failure, go to standard error.
   */
  public static Path provide(String... nameAndVersion) throws IOException {
    List<String> command = new ArrayList<>(List.of("sh", home() + "/scripts/provide"));
    command.addAll(List.of(nameAndVersion));
    Process script = new ProcessBuilder(command).redirectError(Redirect.INHERIT).start();
    String path = new String(script.getInputStream().readAllBytes(), UTF_8).strip();
    if (script.onExit().join().exitValue() != 0) {
      throw new IOException(String.join(" ", nameAndVersion) + " is not available");
    }
    return Path.of(path);
  }
}
