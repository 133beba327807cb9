package dev.writ.server.database;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;

import dev.writ.server.folder.StartupException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;

/** What PostgreSQL's programs print, and the one line of it that says why they gave up. */
record PostgresLog(Path file) {
  private static final int TAIL_BYTES = 16 * 1024;
  private static final Pattern REASON = Pattern.compile("(?:FATAL|PANIC|error): +(.+)");

  /** Starts a new log, and keeps the one before it. */
  static PostgresLog rotate(Path folder) throws IOException {
    Path file = folder.resolve("postgres.log");
    if (Files.exists(file)) {
      Files.move(file, folder.resolve("postgres.previous.log"), REPLACE_EXISTING);
    }
    return new PostgresLog(file);
  }

  StartupException failure(String what) throws IOException {
    return new StartupException(what + ": " + lastReason() + " (see " + file + ")");
  }

  String lastReason() throws IOException {
    String tail;
    try (InputStream in = Files.newInputStream(file)) {
      in.skipNBytes(Math.max(0, Files.size(file) - TAIL_BYTES));
      tail = new String(in.readAllBytes(), UTF_8).strip();
    }
    return REASON
        .matcher(tail)
        .results()
        .map(reason -> reason.group(1))
        .reduce((earlier, later) -> later)
        .orElse(tail.isEmpty() ? "it gave no reason" : tail.substring(tail.lastIndexOf('\n') + 1));
  }
}
