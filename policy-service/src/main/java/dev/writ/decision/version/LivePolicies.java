package dev.writ.decision.version;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.RemovalCause;
import com.github.benmanes.caffeine.cache.Scheduler;
import dev.writ.domain.problem.Problem;
import dev.writ.evidence.policy.PolicyDigest;
import dev.writ.ledger.admission.Threads;
import dev.writ.ledger.append.ControlCache;
import dev.writ.policy.bundle.Bundle;
import dev.writ.policy.engine.LoadedPolicy;
import dev.writ.policy.engine.PolicyEngine;
import jakarta.annotation.PreDestroy;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Each tenant's active policy, loaded into the engine when this replica first needs it. */
@Singleton
public final class LivePolicies implements AutoCloseable {
  /** An engine may spend a process on each. */
  private static final int MAX_LOADED = 64;

  private static final Duration IDLE = Duration.ofMinutes(30);

  private record Version(String tenant, PolicyDigest digest) {}

  private final PolicyStore store;
  private final PolicyEngine engine;
  private final ControlCache<String, Optional<PolicyDigest>> active = new ControlCache<>(100_000);
  private final ExecutorService unloading = Threads.pool("writ-unload", 1);
  private final Cache<Version, LoadedPolicy> loaded =
      Caffeine.newBuilder()
          .maximumSize(MAX_LOADED)
          .expireAfterAccess(IDLE)
          .scheduler(Scheduler.systemScheduler())
          .removalListener(this::unload)
          .build();

  LivePolicies(PolicyStore store, PolicyEngine engine) {
    this.store = store;
    this.engine = engine;
  }

  /** The active version as of the given control record, or later. */
  public Optional<PolicyDigest> active(String tenant, long controlSeen) {
    return active.get(tenant, controlSeen, () -> readActive(tenant));
  }

  /**
   * Loads the active version ahead of the first check. A failure is left for that check to meet.
   */
  public void warm(String tenant, long controlSeen) {
    try {
      Optional<PolicyDigest> digest = active(tenant, controlSeen);
      if (digest.isPresent()) {
        load(tenant, digest.get());
      }
    } catch (IOException | Problem e) {
      Logger.getLogger(LivePolicies.class)
          .errorf("The active policy of %s could not be loaded: %s", tenant, e.getMessage());
    }
  }

  /** The version in the engine; the first call for it waits until it can answer. */
  public LoadedPolicy load(String tenant, PolicyDigest digest) throws IOException {
    return load(tenant, digest, () -> store.bundle(tenant, digest));
  }

  LoadedPolicy load(String tenant, PolicyDigest digest, Supplier<Bundle> bundle)
      throws IOException {
    try {
      return loaded.get(new Version(tenant, digest), unused -> loadNow(bundle.get()));
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
  }

  @PreDestroy
  @Override
  public void close() {
    unloading.shutdown();
  }

  /**
   * Unloads the version that was replaced. A check still using it has seen an older control record,
   * so whatever the engine tells it is never committed.
   */
  private Optional<PolicyDigest> readActive(String tenant) {
    Optional<PolicyDigest> before = active.peek(tenant).flatMap(Function.identity());
    Optional<PolicyDigest> now = store.active(tenant);
    if (before.isPresent() && !before.equals(now)) {
      loaded.invalidate(new Version(tenant, before.get()));
    }
    return now;
  }

  private LoadedPolicy loadNow(Bundle bundle) {
    try {
      return engine.load(bundle);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void unload(
      @Nullable Version version, @Nullable LoadedPolicy policy, RemovalCause cause) {
    if (policy != null) {
      unloading.execute(policy::close);
    }
  }
}
