package dev.writ.cli.log;

import dev.writ.cli.command.Failure;
import dev.writ.cli.shell.Style;
import dev.writ.cli.shell.Terminal;
import dev.writ.client.EvidenceLog;
import dev.writ.client.LogRecord;
import dev.writ.client.ProblemException;
import dev.writ.client.UnreachableException;
import dev.writ.client.WritException;
import java.time.Duration;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Prints records as they come, and waits out a server that is away. */
final class Follower {
  private static final Duration PAUSE = Duration.ofMillis(500);

  private final RecordReader reader;
  private final Supplier<EvidenceLog> reconnect;
  private final Terminal terminal;

  Follower(RecordReader reader, Supplier<EvidenceLog> reconnect, Terminal terminal) {
    this.reader = reader;
    this.reconnect = reconnect;
    this.terminal = terminal;
  }

  /** Returns when the output is closed or the thread is interrupted. */
  void follow(EvidenceLog first, Consumer<LogRecord> sink) {
    EvidenceLog log = first;
    boolean away = false;
    do {
      try {
        if (away) {
          log = reconnect.get();
        }
        reader.oldestFirst(log, Long.MAX_VALUE, sink);
        if (away) {
          terminal.note(Style.FAINT.of("The server is back."));
        }
        away = false;
      } catch (WritException | Failure e) {
        if (!passing(e)) {
          throw e;
        }
        if (!away) {
          terminal.note(Style.FAINT.of("The server is away; waiting for it."));
        }
        away = true;
      }
    } while (terminal.open() && pause());
  }

  private static boolean passing(RuntimeException cause) {
    if (cause instanceof ProblemException refusal) {
      return refusal.problem().status() == 429 || refusal.problem().status() >= 500;
    }
    // A failure is from looking for the server while its data folder names none.
    return cause instanceof UnreachableException || cause instanceof Failure;
  }

  private static boolean pause() {
    try {
      Thread.sleep(PAUSE.toMillis());
      return true;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return false;
    }
  }
}
