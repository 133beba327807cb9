package dev.writ.ledger.admission;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class TurnstileTest {
  private final Turnstile turnstile = new Turnstile(10, Duration.ofHours(1));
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

  @Test
  void aJobThatWaitsTooLongIsRefusedAndTakesNoRoom() {
    Turnstile impatient = new Turnstile(10, Duration.ofMillis(300));
    CompletableFuture<String> inside = new CompletableFuture<>();
    CompletableFuture<String> first = impatient.run(10, Runnable::run, () -> inside);

    assertThatThrownBy(impatient.run(10, Runnable::run, () -> completedFuture("late"))::join)
        .hasMessageContaining("waited");

    inside.complete("first");
    assertThat(first).isCompletedWithValue("first");
    assertThat(impatient.run(10, Runnable::run, () -> completedFuture("next")))
        .isCompletedWithValue("next");
  }

  private void enter(String name, long weight) {
    var unused =
        turnstile.run(
            weight,
            Runnable::run,
            () -> started.computeIfAbsent(name, n -> new CompletableFuture<>()));
  }
}
