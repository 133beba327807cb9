package dev.writ.policy.opa;

import dev.writ.policy.engine.Evaluation;
import dev.writ.policy.process.OpaProcess;
import dev.writ.policy.process.ScratchFolder;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.http.HttpClient;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** The life of one {@code opa run --server}, with a port, a token and a folder of its own. */
final class OpaServer implements AutoCloseable {
  private static final Duration START_LIMIT = Duration.ofMinutes(2);
  private static final Duration POLL = Duration.ofMillis(10);
  private static final Duration TIME_TO_TELL_WHY = Duration.ofMillis(500);
  private static final int PORT_ATTEMPTS = 5;

  private final ScratchFolder folder;
  private final OpaProcess process;
  private final DecisionClient client;
  private final Gate evaluations = new Gate();
  private final CompletableFuture<String> unfit;
  private final long startNanos = System.nanoTime();

  private OpaServer(ScratchFolder folder, OpaProcess process, DecisionClient client) {
    this.folder = folder;
    this.process = process;
    this.client = client;
    this.unfit = process.onExit().thenApply(exit -> "OPA stopped: " + exit.cause());
  }

  /** Returns a server that is ready to answer, or leaves nothing behind. */
  static OpaServer start(
      Path opa,
      Path workFolder,
      ServedBundle bundle,
      Credentials credentials,
      HttpClient http,
      Duration timeout)
      throws IOException {
    ScratchFolder folder = ScratchFolder.create(workFolder, Leftovers.FOLDER_PREFIX);
    try {
      bundle.writeTo(folder, credentials);
      for (int attempt = 1; ; attempt++) {
        String address = "127.0.0.1:" + freePort();
        DecisionClient client = new DecisionClient(http, address, credentials, timeout);
        OpaProcess process =
            OpaProcess.start(opa, folder.path(), bundle.size(), arguments(address));
        try {
          awaitReady(process, client);
          Leftovers.record(folder, process.processes());
          return new OpaServer(folder, process, client);
        } catch (IOException | RuntimeException e) {
          process.close();
          // Another program can take the port between our finding it free and OPA's binding it.
          if (attempt == PORT_ATTEMPTS
              || !String.valueOf(e.getMessage()).contains("already in use")) {
            throw e;
          }
        }
      }
    } catch (IOException | RuntimeException e) {
      folder.close();
      throw e;
    }
  }

  Evaluation evaluate(byte[] inputJson) {
    if (!evaluations.enter()) {
      return new Evaluation.Unavailable("OPA is being replaced");
    }
    try {
      // The port of a server that has ended may be another program's by now.
      if (process.onExit().isDone()) {
        return new Evaluation.Unavailable(unfit.join());
      }
      Evaluation evaluation = client.decide(inputJson);
      if (evaluation instanceof Evaluation.TimedOut) {
        unfit.complete("an evaluation passed its time limit");
      }
      return evaluation;
    } catch (IOException e) {
      String reason =
          process
              .await(TIME_TO_TELL_WHY)
              .map(exit -> "OPA stopped: " + exit.cause())
              .orElse("OPA did not answer: " + e.getMessage());
      unfit.complete(reason);
      return new Evaluation.Unavailable(reason);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return new Evaluation.Unavailable("the evaluation was interrupted");
    } finally {
      evaluations.leave();
    }
  }

  /** Completes, with the reason, once this server should be replaced. */
  CompletableFuture<String> unfit() {
    return unfit;
  }

  Duration age() {
    return Duration.ofNanos(System.nanoTime() - startNanos);
  }

  /** Waits for evaluations in flight, each of which has a time limit, and then kills OPA. */
  @Override
  public void close() {
    evaluations.closeAndDrain();
    process.close();
    folder.close();
  }

  private static List<String> arguments(String address) {
    return List.of(
        "run",
        "--server",
        "--addr=" + address,
        "--authentication=token",
        "--authorization=basic",
        "--skip-version-check",
        // At this level OPA logs no requests and leaves out calls to print.
        "--log-level=error",
        "--optimize-store-for-read-speed",
        // Where Ctrl-C does reach OPA, it should make way for its successor promptly.
        "--shutdown-grace-period=1",
        "--bundle",
        ServedBundle.FILE);
  }

  /** OPA listens only once it has loaded the bundle. */
  private static void awaitReady(OpaProcess process, DecisionClient client) throws IOException {
    long start = System.nanoTime();
    try {
      while (!client.reachesOwnServer()) {
        Optional<OpaProcess.Exit> exit = process.await(POLL);
        if (exit.isPresent()) {
          throw new IOException("OPA could not start: " + exit.get().cause());
        }
        if (System.nanoTime() - start > START_LIMIT.toNanos()) {
          throw new IOException("OPA was not ready within " + START_LIMIT.toSeconds() + " s");
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("interrupted while OPA was starting");
    }
  }

  private static int freePort() throws IOException {
    try (ServerSocket socket =
        new ServerSocket(0, 1, InetAddress.getByAddress(new byte[] {127, 0, 0, 1}))) {
      return socket.getLocalPort();
    }
  }
}
