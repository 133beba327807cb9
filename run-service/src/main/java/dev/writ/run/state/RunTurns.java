package dev.writ.run.state;

import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.writ.ledger.admission.WorkThreads;
import jakarta.inject.Singleton;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.function.Supplier;

/**
 * Makes the work of one family take turns on this replica, in order of arrival. Correctness does
 * not need it, since a stale check never commits; it saves evaluating fifty checks to commit one.
 */
@Singleton
public final class RunTurns {
  private final Runs runs;
  private final WorkThreads threads;
  private final ConcurrentMap<RunKey, CompletableFuture<Boolean>> lastInLine =
      new ConcurrentHashMap<>();

  RunTurns(Runs runs, WorkThreads threads) {
    this.runs = runs;
    this.threads = threads;
  }

  /** Starts the work on a work thread once the family's earlier work has ended, well or badly. */
  public <T> CompletableFuture<T> inTurn(RunKey run, Supplier<CompletableFuture<T>> work) {
    RunKey line = runs.rootIfKnown(run);
    CompletableFuture<Boolean> mine = new CompletableFuture<>();
    CompletableFuture<Boolean> before = lastInLine.put(line, mine);
    return requireNonNullElse(before, completedFuture(true))
        .thenComposeAsync(unused -> work.get(), threads.of(run.tenant()))
        .whenComplete(
            (result, failure) -> {
              lastInLine.remove(line, mine);
              mine.complete(true);
            });
  }
}
