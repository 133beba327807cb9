package dev.writ.system.bench;

import dev.writ.system.fixture.Checks;
import dev.writ.system.fixture.Client;
import dev.writ.system.fixture.Parallel;
import dev.writ.system.fixture.Reply;
import dev.writ.system.fixture.Scratch;
import dev.writ.system.fixture.Server;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** How a report's time and the server's live heap grow with ten times the runs. */
public final class ReportBenchmark {
  private static final int FEW = 500;
  private static final int MANY = 10 * FEW;
  private static final int LONG_RUN = 100_000;
  private static final int BATCH = 1000;
  private static final int CONNECTIONS = 16;
  private static final int ROUNDS = 7;
  private static final double MAX_TIME_RATIO = 12;
  private static final double MAX_HEAP_GROWTH_MIB = 2;

  private static final String EVENTS =
      """
      {'events': [
        {'id': 'a', 'type': 'context', 'duration_ms': %1$d, 'tokens_offered': 900, 'tokens_used': 400},
        {'id': 'b', 'type': 'sandbox', 'duration_ms': %1$d},
        {'id': 'c', 'type': 'tool_result', 'decision': %2$d, 'status': 'success', 'duration_ms': %1$d,
         'cost': {'amount': 0.002, 'currency': 'EUR'}, 'energy_j': 1.5},
        {'id': 'd', 'type': 'verdict', 'passed': true, 'duration_ms': %1$d, 'tokens': 250}]}
      """;

  private ReportBenchmark() {}

  public static void main(String[] arguments) throws IOException {
    boolean met;
    try (Server server = Server.start(Scratch.folder(), Map.of())) {
      Client few = tenant(server, "few", FEW);
      Client many = tenant(server, "many", MANY);
      System.out.printf(
          "%d and %d runs of 7 records, %d cores%n%n",
          FEW, MANY, Runtime.getRuntime().availableProcessors());
      boolean linear = compareTimes(few, many) <= MAX_TIME_RATIO;

      double withFew = liveHeapDuringReports(server, few, FEW);
      double withMany = liveHeapDuringReports(server, many, MANY);
      System.out.printf(
          "Live heap while reporting: %.1f MiB with %d runs, %.1f MiB with %d%n",
          withFew, FEW, withMany, MANY);
      met = linear && withMany - withFew <= MAX_HEAP_GROWTH_MIB;

      Client one = tenant(server, "one", 0);
      reportEvents(one, "long", LONG_RUN);
      close(one, "long", "success");
      System.out.printf(
          "One run of %d records: %.0f ms, live heap %.1f MiB%n",
          LONG_RUN, report(one, 1), liveHeapDuringReports(server, one, 1));
    }
    if (!met) {
      throw new AssertionError("the report grew faster than its targets allow");
    }
  }

  private static double compareTimes(Client few, Client many) {
    for (int warmUp = 0; warmUp < 3; warmUp++) {
      report(few, FEW);
      report(many, MANY);
    }
    List<Double> ratios = new ArrayList<>();
    System.out.printf("round  %5d runs, ms  %5d runs, ms   ratio%n", FEW, MANY);
    for (int round = 1; round <= ROUNDS; round++) {
      double small = Load.median(IntStream.range(0, 5).mapToObj(n -> report(few, FEW)).toList());
      double large = report(many, MANY);
      ratios.add(large / small);
      System.out.printf("%5d  %14.0f  %14.0f  %6.1f%n", round, small, large, large / small);
    }
    double median = Load.median(ratios);
    System.out.printf("%nMedian ratio: %.1f (target: at most %.0f)%n", median, MAX_TIME_RATIO);
    return median;
  }

  /** The most that several full collections leave, each made while reports are running. */
  private static double liveHeapDuringReports(Server server, Client tenant, int runs)
      throws IOException {
    CompletableFuture<Boolean> measured = new CompletableFuture<>();
    CompletableFuture<Void> reports =
        CompletableFuture.runAsync(
            () -> {
              while (!measured.isDone()) {
                report(tenant, runs);
              }
            });
    try {
      long most = 0;
      for (int sample = 0; sample < 5; sample++) {
        most = Math.max(most, Heap.live(server));
      }
      return most / 1048576.0;
    } finally {
      measured.complete(true);
      reports.join();
    }
  }

  /** Gives the milliseconds that it took. */
  private static double report(Client tenant, int runs) {
    long start = System.nanoTime();
    Reply report = tenant.get("/v1/reports/workflows");
    double millis = (double) (System.nanoTime() - start) / 1e6;
    List<String> counts = report.expect(200).each("/rows", "/runs");
    if (counts.stream().mapToInt(Integer::parseInt).sum() != runs) {
      throw new AssertionError("a report on " + runs + " runs counted " + counts);
    }
    return millis;
  }

  private static Client tenant(Server server, String name, int runs) {
    Reply created = server.admin().post("/v1/tenants", "{'name': '" + name + "'}").expect(201);
    Client tenant = new Client(server.url(), created.text("/key")).withPolicy(Checks.ALLOW_ALL);
    AtomicInteger next = new AtomicInteger();
    Parallel.run(
        CONNECTIONS,
        connection -> {
          for (int n = next.getAndIncrement(); n < runs; n = next.getAndIncrement()) {
            play(tenant, n);
          }
          return connection;
        });
    return tenant;
  }

  private static void play(Client tenant, int n) {
    String run = "run-" + n;
    String opening = "{'run_id': '%s', 'workflow': 'refund', 'variant': 'v%d'}";
    tenant.post("/v1/runs", opening.formatted(run, n % 2)).expect(201);
    long decision = tenant.check(Checks.refund(1, run)).index();
    tenant.post("/v1/runs/" + run + "/events", EVENTS.formatted(n % 997, decision)).expect(200);
    close(tenant, run, n % 5 == 0 ? "failure" : "success");
  }

  static void reportEvents(Client tenant, String run, int count) {
    for (int first = 0; first < count; first += BATCH) {
      String events =
          IntStream.range(first, first + BATCH)
              .mapToObj(n -> "{'id': 'e" + n + "', 'type': 'orchestration', 'duration_ms': 1}")
              .collect(Collectors.joining(","));
      tenant.post("/v1/runs/" + run + "/events", "{'events': [" + events + "]}").expect(200);
    }
  }

  private static void close(Client tenant, String run, String outcome) {
    tenant.post("/v1/runs/" + run + "/close", "{'outcome': '" + outcome + "'}").expect(200);
  }
}
