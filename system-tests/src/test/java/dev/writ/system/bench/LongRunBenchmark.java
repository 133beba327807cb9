package dev.writ.system.bench;

import dev.writ.system.fixture.Checks;
import dev.writ.system.fixture.Client;
import dev.writ.system.fixture.Scratch;
import dev.writ.system.fixture.Server;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.LongFunction;

/** What a check costs in a run of 100,000 records, beside one in a run that has only just begun. */
public final class LongRunBenchmark {
  private static final int RECORDS = 100_000;
  private static final int OPEN_ACTIONS = 10_000;
  private static final double MIB = 1 << 20;
  private static final int ROUNDS = 9;
  private static final int CHECKS = 300;
  private static final Duration PATIENCE = Duration.ofMinutes(10);

  private LongRunBenchmark() {}

  public static void main(String[] arguments) throws IOException {
    try (Server server = Server.start(Scratch.folder(), Map.of())) {
      Client admin = server.admin();
      checks(admin, n -> "warm-" + n % 100).run(32, Duration.ofSeconds(20));
      ReportBenchmark.reportEvents(admin, "warm-0", 10_000);
      long heapBefore = Heap.live(server);

      fill(admin);
      long heapAfter = Heap.live(server);

      List<Double> ratios = new ArrayList<>();
      System.out.println(
          "\nround  long run ms  new run ms  ratio   (median check, one connection)");
      for (int round = 1; round <= ROUNDS; round++) {
        String fresh = "new-" + round + "-";
        double inLong = checks(admin, n -> "long").run(1, PATIENCE, CHECKS).millis(0.5);
        double inNew = checks(admin, n -> fresh + n / 10).run(1, PATIENCE, CHECKS).millis(0.5);
        ratios.add(inLong / inNew);
        System.out.printf("%5d  %11.2f  %10.2f  %5.2f%n", round, inLong, inNew, inLong / inNew);
      }
      System.out.printf("%nMedian ratio: %.2f%n", Load.median(ratios));
      System.out.printf(
          "Live heap: %.1f MiB before the long run, %.1f MiB after%n",
          heapBefore / MIB, heapAfter / MIB);
    }
  }

  private static void fill(Client client) {
    System.out.printf(
        "Filling one run with %,d records, %,d of them allowed checks with no result%n",
        RECORDS, OPEN_ACTIONS);
    checks(client, n -> "long").run(4, PATIENCE, OPEN_ACTIONS);
    ReportBenchmark.reportEvents(client, "long", RECORDS - OPEN_ACTIONS);
  }

  private static Load checks(Client client, LongFunction<String> run) {
    return new Load(
        client.url().resolve(Client.EVALUATION),
        client.key(),
        "\"decision\":true",
        n ->
            Checks.of("orders.read", "{}", "{'run_id': '" + run.apply(n) + "'}")
                .replace('\'', '"'));
  }
}
