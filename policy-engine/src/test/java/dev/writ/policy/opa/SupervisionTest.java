package dev.writ.policy.opa;

import static dev.writ.policy.Policies.OPA;
import static dev.writ.policy.Policies.bundle;
import static dev.writ.policy.opa.OpaEngineTest.decided;
import static dev.writ.policy.opa.OpaEngineTest.evaluate;
import static dev.writ.policy.opa.Servers.await;
import static dev.writ.policy.opa.Servers.signal;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.writ.policy.engine.Evaluation;
import dev.writ.policy.engine.LoadedPolicy;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class SupervisionTest {
  private static final Duration PATIENT = Duration.ofSeconds(60);
  private static final Duration HASTY = Duration.ofMillis(300);
  private static final String QUICK = "{\"echo\":1}";
  private static final String POLICY =
      """
      package writ
      decision := input.echo
      decision := count([1 | some a in r; some b in r; a + b == 0]) if r := numbers.range(1, input.square)
      decision := strings.render_template(input.template, {})
      decision := bits.lsh(1, input.shift) > 0
      """;

  @TempDir Path folder;

  @Test
  void anEvaluationThatMeetsADeadServerIsAnsweredByTheNext() throws Exception {
    try (OpaEngine engine = new OpaEngine(OPA, folder, PATIENT)) {
      LoadedPolicy policy = load(engine);
      for (int i = 0; i < 3; i++) {
        signal("KILL", server().pid());

        assertThat(evaluate(policy, QUICK)).isEqualTo(decided("1"));
      }
    }
  }

  @Test
  void recoversOnceOpaCanBeStartedAgain() throws Exception {
    Path opa = Files.createSymbolicLink(folder.resolve("opa"), OPA);
    try (OpaEngine engine = new OpaEngine(opa, folder, PATIENT)) {
      LoadedPolicy policy = load(engine);
      Files.delete(opa);
      signal("KILL", server().pid());
      await(() -> evaluate(policy, QUICK) instanceof Evaluation.Unavailable);

      Files.createSymbolicLink(opa, OPA);

      await(() -> evaluate(policy, QUICK).equals(decided("1")));
    }
  }

  @Test
  void triesAnotherPortWhenItsOwnWasTaken() throws Exception {
    Path opa = folder.resolve("opa");
    try (OpaEngine first = new OpaEngine(OPA, folder.resolve("first"), PATIENT);
        OpaEngine second = new OpaEngine(opa, folder.resolve("second"), PATIENT)) {
      load(first);
      Files.writeString(
          opa,
          """
          #!/bin/sh
          if [ "$1" = run ] && [ ! -e ../raced ]; then
            : >../raced && shift 3 && set -- run --server --addr=%s "$@"
          fi
          exec '%s' "$@"
          """
              .formatted(Servers.address(server()), OPA));
      assertThat(opa.toFile().setExecutable(true)).isTrue();

      assertThat(evaluate(load(second), QUICK)).isEqualTo(decided("1"));
      assertThat(folder.resolve("second/raced")).exists();
    }
  }

  @Test
  void aHungServerIsReplaced() throws Exception {
    try (OpaEngine engine = new OpaEngine(OPA, folder, HASTY)) {
      LoadedPolicy policy = load(engine);
      ProcessHandle hung = server();
      signal("STOP", hung.pid());

      await(() -> evaluate(policy, QUICK) instanceof Evaluation.TimedOut);
      await(() -> !Servers.isRunning(hung) && evaluate(policy, QUICK).equals(decided("1")));
    }
  }

  @Test
  void aTimeOutEndsEvenWorkThatOpaCannotCancel() throws Exception {
    try (OpaEngine engine = new OpaEngine(OPA, folder, HASTY)) {
      LoadedPolicy policy = load(engine);
      ProcessHandle busy = server();

      assertThat(evaluate(policy, "{\"template\":\"{{range 999999999999}}{{end}}\"}"))
          .isEqualTo(new Evaluation.TimedOut());
      await(() -> !Servers.isRunning(busy) && evaluate(policy, QUICK).equals(decided("1")));
    }
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void anEvaluationCannotTakeTheMachinesMemory() throws Exception {
    try (OpaEngine engine = new OpaEngine(OPA, folder, PATIENT)) {
      LoadedPolicy policy = load(engine);

      assertThat(evaluate(policy, "{\"shift\":24000000000}"))
          .isEqualTo(new Evaluation.Unavailable("OPA stopped: it passed its memory limit"));
      assertThat(evaluate(policy, QUICK)).isEqualTo(decided("1"));
    }
  }

  @Test
  void closingLetsAnEvaluationFinishAndThenLeavesNothing() throws Exception {
    OpaEngine engine = new OpaEngine(OPA, folder, PATIENT);
    LoadedPolicy policy = load(engine);
    ProcessHandle server = server();
    CompletableFuture<Evaluation> slow = new CompletableFuture<>();
    Thread caller = new Thread(() -> slow.complete(evaluate(policy, "{\"square\":600}")));
    caller.start();
    await(() -> caller.getState() == Thread.State.WAITING || slow.isDone());

    engine.close();

    assertThat(slow.join()).isEqualTo(decided("0"));
    assertThat(server.isAlive()).isFalse();
    assertThat(folder).isEmptyDirectory();
    assertThat(evaluate(policy, QUICK)).isInstanceOf(Evaluation.Unavailable.class);
    assertThatThrownBy(() -> load(engine)).isInstanceOf(IOException.class);
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void aServerSurvivesCtrlCButNotTheDeathOfItsJvm() throws Exception {
    Process jvm = startJvm();
    try {
      ProcessHandle server = Servers.of(jvm.toHandle()).get(0);
      signal("INT", -jvm.pid());
      jvm.outputWriter().append("evaluate\n").flush();
      assertThat(jvm.inputReader().readLine()).isEqualTo("Decided[1]");
      assertThat(Servers.of(jvm.toHandle())).containsExactly(server);

      signal("KILL", jvm.pid());

      await(() -> !Servers.isRunning(server));
    } finally {
      jvm.destroyForcibly();
    }
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void theNextEngineStopsAServerThatLostItsLifeline() throws Exception {
    Process jvm = startJvm();
    ProcessHandle server = Servers.of(jvm.toHandle()).get(0);
    try {
      signal("STOP", jvm.pid());
      jvm.descendants()
          .filter(process -> !process.equals(server))
          .forEach(ProcessHandle::destroyForcibly);
      jvm.destroyForcibly().waitFor();
      assertThat(Servers.isRunning(server)).isTrue();

      new OpaEngine(OPA, folder, PATIENT).close();

      await(() -> !Servers.isRunning(server));
      assertThat(folder).isEmptyDirectory();
    } finally {
      server.destroyForcibly();
    }
  }

  @Test
  void theNextEngineSparesAProcessThatOnlySharesARecordedId() throws Exception {
    Process unrelated = new ProcessBuilder("cat").start();
    Path leftover = Files.createDirectory(folder.resolve(Leftovers.FOLDER_PREFIX + "1"));
    Files.writeString(
        leftover.resolve(Leftovers.RECORD), unrelated.pid() + " 2020-01-01T00:00:00Z\ntorn");

    new OpaEngine(OPA, folder, PATIENT).close();

    unrelated.getOutputStream().close();
    assertThat(unrelated.waitFor()).isZero();
    assertThat(folder).isEmptyDirectory();
  }

  /** A JVM that leads its process group, as a terminal's foreground job does. */
  private Process startJvm() throws IOException {
    Process jvm =
        new ProcessBuilder(
                "setsid",
                System.getProperty("java.home") + "/bin/java",
                "-XX:TieredStopAtLevel=1",
                "-Dwrit.home=" + System.getProperty("writ.home"),
                "-cp",
                System.getProperty("java.class.path"),
                DrainingJvm.class.getName(),
                folder.toString())
            .start();
    assertThat(jvm.inputReader().readLine()).isEqualTo("ready");
    return jvm;
  }

  private static LoadedPolicy load(OpaEngine engine) throws Exception {
    return engine.load(bundle("p.rego", POLICY));
  }

  private static ProcessHandle server() {
    List<ProcessHandle> servers = Servers.of(ProcessHandle.current());
    assertThat(servers).hasSize(1);
    return servers.get(0);
  }

  /** Evaluates for each line of its input, and goes on doing so while it is shutting down. */
  static final class DrainingJvm {
    public static void main(String[] arguments) throws Exception {
      LoadedPolicy policy = load(new OpaEngine(OPA, Path.of(arguments[0]), PATIENT));
      CompletableFuture<Void> drained = new CompletableFuture<>();
      Runtime.getRuntime().addShutdownHook(new Thread(drained::join));
      System.out.println("ready");
      for (int next = System.in.read(); next >= 0; next = System.in.read()) {
        if (next == '\n') {
          System.out.println(evaluate(policy, QUICK));
        }
      }
      drained.complete(null);
    }

    private DrainingJvm() {}
  }
}
