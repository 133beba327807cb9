package dev.writ.ledger.admission;

import jakarta.annotation.PreDestroy;
import jakarta.inject.Singleton;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;

/**
 * The threads that evaluate checks and prepare events. They are not the HTTP workers, so no flood
 * of checks can keep a halt from being served. Each tenant may use only a share, so one slow policy
 * does not hold up the others; and its checks wait here, not inside the engine, where waiting would
 * count against their time limit.
 */
@Singleton
public final class WorkThreads implements AutoCloseable {
  private static final int SHARE = Math.max(16, 4 * Runtime.getRuntime().availableProcessors());
  private static final int SHARES = 8;

  private final ExecutorService pool = Threads.elastic("writ-work");
  private final Executor bounded = new Share(pool, SHARES * SHARE);
  private final ConcurrentMap<String, Executor> shares = new ConcurrentHashMap<>();

  public Executor of(String tenant) {
    return shares.computeIfAbsent(tenant, unused -> new Share(bounded, SHARE));
  }

  @PreDestroy
  @Override
  public void close() {
    pool.shutdown();
  }
}
