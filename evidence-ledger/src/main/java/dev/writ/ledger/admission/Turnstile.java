package dev.writ.ledger.admission;

import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Supplier;

/**
 * Lets asynchronous jobs run while their weights fit a capacity, first come first served. A job
 * heavier than the capacity runs alone. Waiting holds no thread.
 */
public final class Turnstile {
  private record Waiting(long weight, CompletableFuture<Boolean> turn) {}

  private final long capacity;
  private final Executor executor;
  private final Queue<Waiting> queue = new ArrayDeque<>();
  private long inside;

  /** Jobs start on {@code executor}. */
  public Turnstile(long capacity, Executor executor) {
    this.capacity = capacity;
    this.executor = executor;
  }

  public <T> CompletableFuture<T> run(long weight, Supplier<CompletableFuture<T>> job) {
    Waiting waiting = new Waiting(Math.min(weight, capacity), new CompletableFuture<>());
    CompletableFuture<T> done =
        waiting
            .turn
            .thenComposeAsync(unused -> job.get(), executor)
            .whenComplete((result, failure) -> leave(waiting));
    enter(waiting);
    return done;
  }

  private synchronized void enter(Waiting waiting) {
    queue.add(waiting);
    admit();
  }

  private synchronized void leave(Waiting waiting) {
    inside -= waiting.weight;
    admit();
  }

  private void admit() {
    while (!queue.isEmpty() && inside + queue.element().weight <= capacity) {
      Waiting next = queue.remove();
      inside += next.weight;
      next.turn.complete(true);
    }
  }
}
