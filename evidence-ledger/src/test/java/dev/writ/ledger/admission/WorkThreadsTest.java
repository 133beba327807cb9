package dev.writ.ledger.admission;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.assertj.core.api.Assertions.assertThat;

import dev.writ.domain.limit.Limits;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class WorkThreadsTest {
  @Test
  void aTenantWhoseWorkIsStuckLeavesThreadsForOthersAndLosesNoneOfItsOwn() {
    CompletableFuture<Boolean> stuck = new CompletableFuture<>();
    try (WorkThreads threads = new WorkThreads()) {
      List<CompletableFuture<Boolean>> noisy =
          Stream.generate(() -> CompletableFuture.supplyAsync(stuck::join, threads.of("noisy")))
              .limit(5000)
              .toList();

      assertThat(CompletableFuture.supplyAsync(() -> true, threads.of("quiet")))
          .succeedsWithin(Duration.ofMinutes(1));

      stuck.complete(true);
      assertThat(noisy).allMatch(CompletableFuture::join);
    }
  }

  @Test
  void oneTenantsLargeRequestsDoNotHoldUpAnothersSmallerOne() {
    CompletableFuture<Boolean> stuck = new CompletableFuture<>();
    try (WorkThreads threads = new WorkThreads()) {
      WorkingMemory memory = new WorkingMemory(threads);
      List<CompletableFuture<Boolean>> noisy =
          LongStream.of(Long.MAX_VALUE, Long.MAX_VALUE, Limits.MIB, Limits.MIB)
              .mapToObj(bytes -> memory.run("noisy", bytes, () -> stuck))
              .toList();

      assertThat(memory.run("quiet", Limits.MIB, () -> completedFuture(true)).join()).isTrue();

      stuck.complete(true);
      assertThat(noisy).allMatch(CompletableFuture::join);
    }
  }
}
