package dev.writ.decision.version;

import dev.writ.domain.problem.Problem;
import dev.writ.evidence.policy.PolicyDigest;
import dev.writ.ledger.admission.Threads;
import dev.writ.ledger.append.ControlCache;
import dev.writ.policy.bundle.Bundle;
import dev.writ.policy.bundle.Spool;
import dev.writ.policy.compile.PolicyCompiler;
import dev.writ.policy.engine.Evaluation;
import dev.writ.policy.engine.LoadedPolicy;
import dev.writ.policy.engine.PolicyEngine;
import jakarta.annotation.PreDestroy;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.function.Function;
import org.jboss.logging.Logger;

/** Each tenant's active policy, loaded into the engine when this replica first needs it. */
@Singleton
public final class LivePolicies implements AutoCloseable {
  /** An engine may spend a process on each. */
  private static final int MAX_LOADED = 64;

  private static final Duration IDLE = Duration.ofMinutes(30);

  private record Version(String tenant, PolicyDigest digest) {}

  /** The step that makes a version the active one. */
  interface Commit<T> {
    T run() throws IOException;
  }

  private final PolicyStore store;
  private final PolicyEngine engine;
  private final PolicyCompiler compiler;
  private final ControlCache<String, Optional<PolicyDigest>> active = new ControlCache<>(100_000);
  private final ExecutorService unloading = Threads.pool("writ-unload", 1);
  private final Residents<Version> loaded = new Residents<>(MAX_LOADED, IDLE, unloading);

  LivePolicies(PolicyStore store, PolicyEngine engine, PolicyCompiler compiler) {
    this.compiler = compiler;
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

  /**
   * The version in the engine; the first call for it waits until it can answer. No eviction can
   * fail an evaluation: one in flight finishes, and a later one loads the version again.
   */
  public LoadedPolicy load(String tenant, PolicyDigest digest) throws IOException {
    Version version = new Version(tenant, digest);
    return new Handle(version, use(version, LoadedPolicy::engine));
  }

  /** Loads a bundle before it goes live, and unloads it again if it does not. */
  <T> T activating(String tenant, Bundle bundle, Commit<T> commit) throws IOException {
    Version version = new Version(tenant, bundle.digest());
    loaded.load(version, () -> engine.load(bundle));
    try {
      return commit.run();
    } catch (IOException | RuntimeException e) {
      if (!lastKnown(tenant).equals(Optional.of(bundle.digest()))) {
        loaded.evict(version);
      }
      throw e;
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
    Optional<PolicyDigest> before = lastKnown(tenant);
    Optional<PolicyDigest> now = store.active(tenant);
    if (before.isPresent() && !before.equals(now)) {
      loaded.evict(new Version(tenant, before.get()));
    }
    return now;
  }

  private Optional<PolicyDigest> lastKnown(String tenant) {
    return active.peek(tenant).flatMap(Function.identity());
  }

  private <T> T use(Version version, Function<LoadedPolicy, T> work) throws IOException {
    return loaded.use(version, () -> loadStored(version), work);
  }

  private LoadedPolicy loadStored(Version version) throws IOException {
    try (Spool spool = compiler.newSpool()) {
      return engine.load(store.bundle(version.tenant(), version.digest(), spool));
    }
  }

  private final class Handle implements LoadedPolicy {
    private final Version version;
    private final String engineName;

    Handle(Version version, String engineName) {
      this.version = version;
      this.engineName = engineName;
    }

    @Override
    public Evaluation evaluate(byte[] inputJson) {
      try {
        return use(version, policy -> policy.evaluate(inputJson));
      } catch (IOException e) {
        return new Evaluation.Unavailable("the policy could not be loaded: " + e.getMessage());
      }
    }

    @Override
    public String engine() {
      return engineName;
    }

    @Override
    public void close() {
      loaded.evict(version);
    }
  }
}
