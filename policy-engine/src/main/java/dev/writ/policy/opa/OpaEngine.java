package dev.writ.policy.opa;

import dev.writ.policy.bundle.Bundle;
import dev.writ.policy.engine.LoadedPolicy;
import dev.writ.policy.engine.PolicyEngine;
import dev.writ.policy.process.OpaProcess;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.http.HttpClient;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Evaluates in real OPA: each loaded policy has a supervised server of its own, on loopback. */
public final class OpaEngine implements PolicyEngine {
  private final Path opa;
  private final Path workFolder;
  private final Duration timeout;
  private final HttpClient http = DecisionClient.newHttpClient();
  private final Set<LoadedPolicy> loaded = ConcurrentHashMap.newKeySet();
  private final Gate loads = new Gate();
  private @Nullable String name;

  /**
   * Stops and clears whatever an earlier engine left in the work folder, which no other running
   * engine may use.
   *
   * @param timeout the limit for one evaluation
   */
  public OpaEngine(Path opa, Path workFolder, Duration timeout) {
    if (timeout.isNegative() || timeout.isZero()) {
      throw new IllegalArgumentException("the evaluation time-out must be positive: " + timeout);
    }
    this.opa = opa;
    this.workFolder = workFolder;
    this.timeout = timeout;
    Leftovers.clear(workFolder);
  }

  @Override
  public LoadedPolicy load(Bundle bundle) throws IOException {
    if (!loads.enter()) {
      throw new IOException("the policy engine is closed");
    }
    try {
      LoadedPolicy policy = supervise(ServedBundle.of(bundle, workFolder));
      loaded.add(policy);
      return policy;
    } catch (UncheckedIOException e) {
      throw e.getCause();
    } finally {
      loads.leave();
    }
  }

  @Override
  public void close() {
    loads.closeAndDrain();
    loaded.forEach(LoadedPolicy::close);
  }

  private LoadedPolicy supervise(ServedBundle bundle) throws IOException {
    try {
      return SupervisedPolicy.start(
          name(),
          () -> OpaServer.start(opa, workFolder, bundle, Credentials.random(), http, timeout),
          closed -> {
            loaded.remove(closed);
            bundle.close();
          });
    } catch (IOException | RuntimeException e) {
      bundle.close();
      throw e;
    }
  }

  private synchronized String name() throws IOException {
    if (name == null) {
      Files.createDirectories(workFolder);
      try (OpaProcess version = OpaProcess.start(opa, workFolder, 0, List.of("version"))) {
        name =
            version
                .await(Duration.ofSeconds(30))
                .flatMap(OpaProcess.Exit::output)
                .flatMap(
                    text -> text.lines().filter(line -> line.startsWith("Version: ")).findFirst())
                .map(line -> line.replace("Version: ", "opa/"))
                .orElseThrow(() -> new IOException(opa + " did not tell its version; is it OPA?"));
      }
    }
    return name;
  }
}
