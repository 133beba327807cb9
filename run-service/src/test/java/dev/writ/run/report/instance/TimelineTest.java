package dev.writ.run.report.instance;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class TimelineTest {
  @Test
  void eachMomentCountsOnceForTheFirstPhaseThatCoversIt() {
    List<Phase> phases = List.of(Phase.values());
    Random random = new Random(7);
    for (int round = 0; round < 500; round++) {
      Timeline timeline = new Timeline();
      timeline.reach(Instant.EPOCH);
      timeline.reach(Instant.ofEpochMilli(200));
      Phase[] owners = new Phase[200];
      Map<Phase, Long> expected = new EnumMap<>(Phase.class);
      for (int steps = random.nextInt(40); steps > 0; steps--) {
        Phase phase = phases.get(random.nextInt(phases.size()));
        int start = random.nextInt(160);
        int length = random.nextInt(40);
        timeline.add(phase, Instant.ofEpochMilli(start), Duration.ofMillis(length));
        expected.put(phase, 0L);
        for (int at = start; at < start + length; at++) {
          owners[at] = owners[at] == null || phase.compareTo(owners[at]) < 0 ? phase : owners[at];
        }
      }
      long idle = 0;
      for (Phase owner : owners) {
        if (owner == null) {
          idle += 1000;
        } else {
          expected.merge(owner, 1000L, Long::sum);
        }
      }

      Timeline.Split split = timeline.split().orElseThrow();

      assertThat(split).isEqualTo(new Timeline.Split(200_000, expected));
      assertThat(split.unaccounted()).isEqualTo(idle);
    }
  }

  @Test
  void aStepThatEndsBeforeItBeganTakesNoTime() {
    Timeline timeline = new Timeline();
    timeline.add(Phase.EVIDENCE_CAPTURE, Instant.EPOCH, Duration.ofMillis(-3));

    assertThat(timeline.split())
        .contains(new Timeline.Split(0, Map.of(Phase.EVIDENCE_CAPTURE, 0L)));
  }

  @Test
  void tooManyStepsToHoldLeaveTheSplitUnknown() {
    Timeline timeline = new Timeline();
    for (int i = 0; i < Timeline.MAX_STEPS; i++) {
      timeline.add(Phase.TOOL_IO, Instant.ofEpochMilli(2L * i), Duration.ofMillis(1));
    }
    assertThat(timeline.split().orElseThrow().phases())
        .containsEntry(Phase.TOOL_IO, 1000L * Timeline.MAX_STEPS);

    timeline.add(Phase.TOOL_IO, Instant.EPOCH, Duration.ZERO);

    assertThat(timeline.split()).isEmpty();
  }
}
