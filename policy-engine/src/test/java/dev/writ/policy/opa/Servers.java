package dev.writ.policy.opa;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.BooleanSupplier;

/** The OPA servers that a test has started, as the operating system sees them. */
final class Servers {
  private Servers() {}

  static List<ProcessHandle> of(ProcessHandle jvm) {
    return jvm.descendants().filter(Servers::isRunning).toList();
  }

  /** False for a process that has ended, even before its parent has collected it. */
  static boolean isRunning(ProcessHandle process) {
    List<String> arguments = arguments(process);
    return arguments.size() > 1 && arguments.subList(0, 2).equals(List.of("run", "--server"));
  }

  static String address(ProcessHandle server) {
    return arguments(server).get(2).replace("--addr=", "");
  }

  static void signal(String name, long pid) throws IOException {
    Process kill = new ProcessBuilder("sh", "-c", "kill -s " + name + " -- " + pid).start();
    assertThat(kill.onExit().join().exitValue()).isZero();
  }

  static void await(BooleanSupplier condition) throws InterruptedException {
    Instant deadline = Instant.now().plus(Duration.ofSeconds(30));
    while (!condition.getAsBoolean()) {
      assertThat(Instant.now()).as("the condition came true in time").isBefore(deadline);
      Thread.sleep(10);
    }
  }

  private static List<String> arguments(ProcessHandle process) {
    return process.info().arguments().map(List::of).orElse(List.of());
  }
}
