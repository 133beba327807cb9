package dev.writ.system.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.COPY_ATTRIBUTES;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A copy of the scripts, in a path with a space, on a machine whose PATH holds only the usual shell
 * tools and the stand-ins that a test adds.
 */
final class Checkout {
  private static final List<String> SCRIPTS =
      List.of(
          "writ",
          "scripts/build-stamp",
          "scripts/lock.sh",
          "scripts/programs.txt",
          "scripts/provide");
  private static final String TOOLS =
      "awk cat chmod cksum cmp cp curl cut dirname find flock grep locale mkdir mv perl readlink rm"
          + " sh sha256sum shasum sleep sort tail tee tr uname";

  final Path root;
  final Path bin;
  final Map<String, String> environment = new HashMap<>();
  private final Path temp;

  Checkout(Path temp) throws IOException {
    this.temp = temp.toRealPath();
    root = this.temp.resolve("my checkout");
    bin = Files.createDirectories(this.temp.resolve("bin"));
    Files.createDirectories(root.resolve("scripts"));
    for (String script : SCRIPTS) {
      Files.copy(
          Path.of(System.getProperty("writ.home"), script), root.resolve(script), COPY_ATTRIBUTES);
    }
    for (String tool : TOOLS.split(" ", -1)) {
      List<Path> found =
          Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
              .map(folder -> Path.of(folder, tool))
              .filter(Files::isExecutable)
              .toList();
      if (!found.isEmpty()) {
        standIn(tool, "exec '" + found.get(0) + "' \"$@\"");
      }
    }
    environment.put("PATH", bin.toString());
    environment.put("HOME", this.temp.resolve("my home").toString());
    environment.put("CALLS", this.temp.resolve("calls").toString());
  }

  Path write(String path, String text) throws IOException {
    Path file = root.resolve(path);
    Files.createDirectories(file.getParent());
    return Files.writeString(file, text);
  }

  /** Puts a shell script on PATH in place of a program. */
  Path standIn(String name, String script) throws IOException {
    Path file = bin.resolve(name);
    Files.deleteIfExists(file);
    return executable(file, script);
  }

  static Path executable(Path file, String script) throws IOException {
    Files.createDirectories(file.getParent());
    Files.writeString(file, "#!/bin/sh\n" + script);
    file.toFile().setExecutable(true);
    return file;
  }

  /** The lines that stand-ins have appended to $CALLS. */
  List<String> calls() throws IOException {
    Path calls = Path.of(environment.get("CALLS"));
    return Files.exists(calls) ? Files.readAllLines(calls) : List.of();
  }

  Process start(String script, String... arguments) throws IOException {
    ProcessBuilder builder = new ProcessBuilder(root.resolve(script).toString());
    builder.command().addAll(List.of(arguments));
    builder.directory(temp.toFile()).environment().clear();
    builder.environment().putAll(environment);
    return builder.start();
  }

  Result run(String script, String... arguments) throws IOException {
    return Result.of(start(script, arguments));
  }

  record Result(int status, String out, String err) {
    static Result of(Process process) throws IOException {
      process.getOutputStream().close();
      String out = new String(process.getInputStream().readAllBytes(), UTF_8);
      String err = new String(process.getErrorStream().readAllBytes(), UTF_8);
      return new Result(process.onExit().join().exitValue(), out, err);
    }
  }
}
