package dev.writ.run.event;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.writ.domain.run.EventType;
import dev.writ.domain.run.RunEvent;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Puts events on Writ's own clock, since a runtime's may be wrong or left out. */
final class Placement {
  private static final Duration AHEAD = Duration.ofMinutes(1);

  /** Context is assembled, and a sandbox started, before a run's id is first used. */
  private static final Duration BEHIND = Duration.ofHours(1);

  private final Instant opened;
  private final Instant now;
  private Instant nextUnplaced;

  /** Events that nothing else places are laid end to end, in order, up to their arrival. */
  Placement(Instant opened, Instant now, List<RunEvent> events) {
    this.opened = opened;
    this.now = now;
    this.nextUnplaced =
        now.minus(
            events.stream()
                .filter(event -> !isPlausible(event) && !followsDecision(event) && fits(event))
                .map(Placement::length)
                .reduce(Duration.ZERO, Duration::plus));
  }

  boolean isSkewed(RunEvent event) {
    return event.startedAt() != null && !isPlausible(event);
  }

  /** Whether an event that starts there would have begun long before its run. */
  boolean isImpossible(Instant start) {
    return start.isBefore(opened.minus(BEHIND));
  }

  /** Call once for each event, in order. */
  Instant start(RunEvent event, @Nullable Instant allowedAt) {
    if (isPlausible(event)) {
      return requireNonNull(event.startedAt());
    }
    if (followsDecision(event) || !fits(event)) {
      Instant latest = now.minus(length(event));
      return allowedAt != null && allowedAt.isBefore(latest) ? allowedAt : latest;
    }
    Instant start = nextUnplaced;
    nextUnplaced = start.plus(length(event));
    return start;
  }

  private boolean isPlausible(RunEvent event) {
    Instant start = event.startedAt();
    return start != null
        && !start.isBefore(opened.minus(BEHIND))
        && !start.plus(length(event)).isAfter(now.plus(AHEAD));
  }

  /** One absurd duration must not push its neighbours out of the run too. */
  private boolean fits(RunEvent event) {
    return !isImpossible(now.minus(length(event)));
  }

  private static boolean followsDecision(RunEvent event) {
    return event.type() == EventType.TOOL_RESULT && event.decision() != null;
  }

  private static Duration length(RunEvent event) {
    return requireNonNullElse(event.duration(), Duration.ZERO);
  }
}
