package dev.writ.ledger.admission;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class TurnstileTest {
  private final Turnstile turnstile = new Turnstile(10, Runnable::run);
  private final Map<String, CompletableFuture<String>> started = new LinkedHashMap<>();

  @Test
  void jobsStartInOrderAsTheirWeightFits() {
    enter("first", 6);
    enter("second", 6);
    enter("light", 1);
    assertThat(started).containsOnlyKeys("first");

    started.get("first").complete("done");
    assertThat(started.keySet()).containsExactly("first", "second", "light");
  }

  @Test
  void aJobPastTheCapacityRunsAloneAndAFailureFreesItsRoom() {
    enter("huge", 1000);
    enter("next", 1);
    assertThat(started).containsOnlyKeys("huge");

    started.get("huge").completeExceptionally(new IllegalStateException());
    assertThat(started).containsKey("next");
  }

  private void enter(String name, long weight) {
    var unused =
        turnstile.run(weight, () -> started.computeIfAbsent(name, n -> new CompletableFuture<>()));
  }
}
