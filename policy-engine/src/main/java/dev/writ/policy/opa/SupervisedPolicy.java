package dev.writ.policy.opa;

import static java.lang.System.Logger.Level.WARNING;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.writ.policy.engine.Evaluation;
import dev.writ.policy.engine.LoadedPolicy;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/**
 * Keeps one server answering for one policy.
 *
 * <p>A server that dies is restarted. One that misses a time limit is replaced too, though it goes
 * on answering until its successor is ready: OPA stops most work when the caller hangs up, but not
 * inside every built-in, and from outside such a server cannot be told from a hung one.
 */
final class SupervisedPolicy implements LoadedPolicy {
  private static final System.Logger LOG = System.getLogger(SupervisedPolicy.class.getName());
  private static final Duration FIRST_PAUSE = Duration.ofMillis(50);
  private static final Duration LONGEST_PAUSE = Duration.ofSeconds(2);
  private static final Duration HEALTHY_LIFE = Duration.ofSeconds(10);
  private static final Duration WAIT_FOR_RESTART = Duration.ofSeconds(5);

  interface Launcher {
    OpaServer start() throws IOException;
  }

  /** A server, and the first attempt to replace it, which gives nothing if it fails. */
  private record Term(OpaServer server, CompletableFuture<Optional<Term>> next) {
    Term(OpaServer server) {
      this(server, new CompletableFuture<>());
    }
  }

  private final String engine;
  private final Launcher launcher;
  private final Consumer<LoadedPolicy> onClose;
  private final Gate evaluations = new Gate();
  private final CompletableFuture<Boolean> closing = new CompletableFuture<>();
  private final CompletableFuture<Void> stopped = new CompletableFuture<>();
  private volatile Term current;

  private SupervisedPolicy(String engine, Launcher launcher, Consumer<LoadedPolicy> onClose)
      throws IOException {
    this.engine = engine;
    this.launcher = launcher;
    this.onClose = onClose;
    this.current = new Term(launcher.start());
  }

  static LoadedPolicy start(String engine, Launcher launcher, Consumer<LoadedPolicy> onClose)
      throws IOException {
    SupervisedPolicy policy = new SupervisedPolicy(engine, launcher, onClose);
    Thread supervisor = new Thread(policy::supervise, "opa-supervisor");
    supervisor.setDaemon(true);
    supervisor.start();
    return policy;
  }

  @Override
  public Evaluation evaluate(byte[] inputJson) {
    if (!evaluations.enter()) {
      return new Evaluation.Unavailable("the policy has been unloaded");
    }
    try {
      Term term = current;
      Evaluation first = term.server().evaluate(inputJson);
      if (!(first instanceof Evaluation.Unavailable) || Thread.currentThread().isInterrupted()) {
        return first;
      }
      // Evaluation has no effects, so it is safe to repeat.
      return term.next()
          .copy()
          .completeOnTimeout(Optional.empty(), WAIT_FOR_RESTART.toNanos(), NANOSECONDS)
          .join()
          .map(next -> next.server().evaluate(inputJson))
          .orElse(first);
    } finally {
      evaluations.leave();
    }
  }

  @Override
  public String engine() {
    return engine;
  }

  @Override
  public void close() {
    evaluations.closeAndDrain();
    closing.complete(true);
    stopped.join();
    onClose.accept(this);
  }

  private void supervise() {
    try {
      Duration pause = Duration.ZERO;
      while (true) {
        OpaServer server = current.server();
        CompletableFuture.anyOf(server.unfit(), closing).join();
        if (server.age().compareTo(HEALTHY_LIFE) > 0 && !current.next().isDone()) {
          pause = Duration.ZERO;
        }
        if (closesWithin(pause)) {
          return;
        }
        replace(current);
        pause = longer(pause);
      }
    } finally {
      current.server().close();
      stopped.complete(null);
    }
  }

  private void replace(Term old) {
    if (!old.next().isDone()) {
      LOG.log(WARNING, "Starting a new OPA server: " + old.server().unfit().join());
    }
    try {
      Term next = new Term(launcher.start());
      current = next;
      old.next().complete(Optional.of(next));
      old.server().close();
    } catch (IOException | RuntimeException e) {
      // From here until a start succeeds, evaluations are refused at once.
      if (old.next().complete(Optional.empty())) {
        LOG.log(WARNING, "Trying again until OPA starts: " + e.getMessage());
      }
    }
  }

  private boolean closesWithin(Duration pause) {
    return closing.copy().completeOnTimeout(false, pause.toNanos(), NANOSECONDS).join();
  }

  private static Duration longer(Duration pause) {
    Duration doubled = pause.isZero() ? FIRST_PAUSE : pause.multipliedBy(2);
    return doubled.compareTo(LONGEST_PAUSE) < 0 ? doubled : LONGEST_PAUSE;
  }
}
