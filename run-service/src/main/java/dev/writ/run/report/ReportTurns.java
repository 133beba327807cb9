package dev.writ.run.report;

import dev.writ.domain.problem.Problem;
import dev.writ.domain.problem.ProblemCode;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/**
 * Lets few reports run at once, and one for each tenant, so that they take neither the heap nor the
 * processors from checks. A report that waits holds a worker thread, so few may wait.
 */
final class ReportTurns {
  static final int MAX_RUNNING = 2;
  static final int MAX_WAITING = 16;

  private final Duration patience;
  private final Set<String> running = new HashSet<>();
  private int waiting;

  ReportTurns(Duration patience) {
    this.patience = patience;
  }

  <T> T inTurn(String tenant, Supplier<T> report) {
    enter(tenant);
    try {
      return report.get();
    } finally {
      leave(tenant);
    }
  }

  private synchronized void enter(String tenant) {
    long deadline = System.nanoTime() + patience.toNanos();
    waiting++;
    try {
      while (running.size() == MAX_RUNNING || running.contains(tenant)) {
        long left = deadline - System.nanoTime();
        if (left <= 0 || waiting > MAX_WAITING) {
          throw busy();
        }
        TimeUnit.NANOSECONDS.timedWait(this, left);
      }
      running.add(tenant);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw ProblemCode.UNAVAILABLE.because("the server is stopping", e);
    } finally {
      waiting--;
    }
  }

  private synchronized void leave(String tenant) {
    running.remove(tenant);
    notifyAll();
  }

  private static Problem busy() {
    return ProblemCode.OVERLOADED.because(
        "the server is working on other reports, at most %d at once and one for each tenant; try again shortly"
            .formatted(MAX_RUNNING));
  }
}
