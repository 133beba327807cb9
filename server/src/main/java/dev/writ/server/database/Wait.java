package dev.writ.server.database;

import java.io.IOException;
import java.time.Duration;

/** Polls for what other processes do. An interrupt is kept for later: a stop is never half done. */
final class Wait {
  private static final long PAUSE_MILLIS = 20;

  private Wait() {}

  interface Condition {
    boolean holds() throws IOException;
  }

  /** Returns whether the condition came to hold within the limit. */
  static boolean until(Condition condition, Duration limit) throws IOException {
    long start = System.nanoTime();
    boolean interrupted = Thread.interrupted();
    try {
      while (!condition.holds()) {
        if (System.nanoTime() - start > limit.toNanos()) {
          return false;
        }
        try {
          Thread.sleep(PAUSE_MILLIS);
        } catch (InterruptedException e) {
          interrupted = true;
        }
      }
      return true;
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }
}
