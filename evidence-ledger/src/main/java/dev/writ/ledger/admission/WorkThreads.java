package dev.writ.ledger.admission;

import jakarta.annotation.PreDestroy;
import jakarta.inject.Singleton;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;

/**
 * The threads that evaluate checks and prepare events. They are not the HTTP workers, so no flood
 * of checks can keep a revocation from being served; and they are few, so checks wait here, where
 * waiting is bounded, and not inside the engine, where it would count against their time limit.
 */
@Singleton
public final class WorkThreads implements AutoCloseable {
  private final ExecutorService pool =
      Threads.pool("writ-work", Math.max(16, 4 * Runtime.getRuntime().availableProcessors()));

  /** Not this bean itself, which Quarkus would then take for its own {@link Executor}. */
  public Executor executor() {
    return pool;
  }

  @PreDestroy
  @Override
  public void close() {
    pool.shutdown();
  }
}
