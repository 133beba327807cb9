package dev.writ.ledger.admission;

import java.util.ArrayDeque;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.Executor;

/** Runs at most so many tasks at once on another executor, and the rest in order of arrival. */
final class Share implements Executor {
  private final Executor executor;
  private final Queue<Runnable> waiting = new ArrayDeque<>();
  private int free;

  Share(Executor executor, int size) {
    this.executor = executor;
    this.free = size;
  }

  @Override
  public void execute(Runnable task) {
    if (takePlaceOrQueue(task)) {
      start(task);
    }
  }

  /** The next task goes to the back of the executor's own queue, so that shares take turns. */
  private void start(Runnable task) {
    executor.execute(
        () -> {
          try {
            task.run();
          } finally {
            nextOrLeave().ifPresent(this::start);
          }
        });
  }

  private synchronized boolean takePlaceOrQueue(Runnable task) {
    if (free == 0) {
      waiting.add(task);
      return false;
    }
    free--;
    return true;
  }

  private synchronized Optional<Runnable> nextOrLeave() {
    if (waiting.isEmpty()) {
      free++;
    }
    return Optional.ofNullable(waiting.poll());
  }
}
