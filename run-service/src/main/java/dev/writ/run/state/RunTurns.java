package dev.writ.run.state;

import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.CompletableFuture.completedFuture;

import jakarta.inject.Singleton;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.Executor;
import java.util.function.Supplier;

/**
 * Makes the checks of one run take turns on this replica, in order of arrival. Correctness does not
 * need it, since a stale check never commits; it saves evaluating fifty checks to commit one.
 */
@Singleton
public final class RunTurns {
  private final ConcurrentMap<RunKey, CompletableFuture<Boolean>> lastInLine =
      new ConcurrentHashMap<>();

  /** Starts the job on the executor once the run's earlier jobs have ended, well or badly. */
  public <T> CompletableFuture<T> inTurn(
      RunKey run, Executor executor, Supplier<CompletableFuture<T>> job) {
    CompletableFuture<Boolean> mine = new CompletableFuture<>();
    CompletableFuture<Boolean> before = lastInLine.put(run, mine);
    return requireNonNullElse(before, completedFuture(true))
        .thenComposeAsync(unused -> job.get(), executor)
        .whenComplete(
            (result, failure) -> {
              lastInLine.remove(run, mine);
              mine.complete(true);
            });
  }
}
