package dev.writ.decision.version;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.RemovalCause;
import com.github.benmanes.caffeine.cache.Scheduler;
import dev.writ.policy.engine.LoadedPolicy;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The policies now in the engine. One that is evicted stays open until its last user is done. */
final class Residents<K> {
  interface Loader {
    LoadedPolicy load() throws IOException;
  }

  private final Executor unloading;
  private final Cache<K, Resident> cache;

  Residents(int capacity, Duration idle, Executor unloading) {
    this.unloading = unloading;
    this.cache =
        Caffeine.newBuilder()
            .maximumSize(capacity)
            .expireAfterAccess(idle)
            .scheduler(Scheduler.systemScheduler())
            .<K, Resident>removalListener(Residents::removed)
            .build();
  }

  /** Runs work on a policy, which is loaded first if it is not resident. */
  <T> T use(K key, Loader loader, Function<LoadedPolicy, T> work) throws IOException {
    Resident resident = hold(key, loader);
    try {
      return work.apply(resident.policy);
    } finally {
      resident.release();
    }
  }

  void load(K key, Loader loader) throws IOException {
    hold(key, loader).release();
  }

  void evict(K key) {
    cache.invalidate(key);
  }

  /** A new resident is held before the cache sees it, so even an instant eviction is harmless. */
  private Resident hold(K key, Loader loader) throws IOException {
    Resident known = cache.getIfPresent(key);
    if (known != null && known.hold()) {
      return known;
    }
    try {
      return Objects.requireNonNull(
          cache
              .asMap()
              .compute(key, (unused, now) -> now != null && now.hold() ? now : admit(loader)));
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
  }

  private Resident admit(Loader loader) {
    try {
      return new Resident(loader.load(), unloading);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void removed(
      @Nullable Object key, @Nullable Resident resident, RemovalCause cause) {
    if (resident != null) {
      resident.release();
    }
  }

  private static final class Resident {
    private final LoadedPolicy policy;
    private final Executor unloading;

    /** At first the cache, and the caller that loaded it. */
    private final AtomicInteger holders = new AtomicInteger(2);

    Resident(LoadedPolicy policy, Executor unloading) {
      this.policy = policy;
      this.unloading = unloading;
    }

    boolean hold() {
      return holders.getAndUpdate(count -> count == 0 ? 0 : count + 1) > 0;
    }

    void release() {
      if (holders.decrementAndGet() == 0) {
        unloading.execute(policy::close);
      }
    }
  }
}
