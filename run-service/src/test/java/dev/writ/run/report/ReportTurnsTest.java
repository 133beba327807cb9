package dev.writ.run.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.writ.domain.problem.Problem;
import java.time.Duration;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class ReportTurnsTest {
  private final ReportTurns impatient = new ReportTurns(Duration.ZERO);
  private final ReportTurns patient = new ReportTurns(Duration.ofMinutes(5));

  @Test
  void twoTenantsReportAtOnceButNotThreeNorOneTwice() {
    assertThat(nested(impatient, "a", "b")).isEqualTo("done");
    assertThatThrownBy(() -> nested(impatient, "a", "a")).hasMessageContaining("other reports");
    assertThatThrownBy(() -> impatient.inTurn("a", () -> nested(impatient, "b", "c")))
        .isInstanceOf(Problem.class);

    assertThat(nested(impatient, "a", "b")).as("after those that failed").isEqualTo("done");
  }

  @Test
  void aFewWaitForTheirTurnAndTheRestAreRefusedAtOnce() throws Exception {
    FutureTask<String> first =
        patient.inTurn(
            "a",
            () -> {
              FutureTask<String> waiter = waiter();
              for (int i = 1; i < ReportTurns.MAX_WAITING; i++) {
                assertThat(waiter()).isNotDone();
              }
              assertThatThrownBy(() -> patient.inTurn("a", () -> "")).isInstanceOf(Problem.class);
              return waiter;
            });

    assertThat(first.get()).isEqualTo("done");
  }

  private FutureTask<String> waiter() {
    FutureTask<String> report = new FutureTask<>(() -> patient.inTurn("a", () -> "done"));
    Thread thread = new Thread(report);
    thread.start();
    while (thread.isAlive() && thread.getState() != Thread.State.TIMED_WAITING) {
      Thread.onSpinWait();
    }
    return report;
  }

  private static String nested(ReportTurns turns, String outer, String inner) {
    return turns.inTurn(outer, () -> turns.inTurn(inner, () -> "done"));
  }
}
