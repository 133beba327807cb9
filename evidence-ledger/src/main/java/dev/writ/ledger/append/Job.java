package dev.writ.ledger.append;

import java.util.function.Supplier;

/**
 * Work that shares a log's transaction with whatever else is waiting. It runs under the log's lock,
 * and again in a new transaction if another job spoils the first.
 */
public interface Job<T> {
  /** Roughly how much it will write, so that a batch stays bounded. */
  default long bytes() {
    return 0;
  }

  /** Called on the whole batch first, so that a {@link TableBuffer} can read in one query. */
  default void announce(LogTransaction transaction) {}

  /**
   * Decides what to do, given the jobs before it in the batch, and changes nothing. A {@link
   * Problem} thrown here refuses this job alone.
   *
   * @return what makes the changes, which is run at once
   */
  Supplier<T> plan(LogTransaction transaction);
}
