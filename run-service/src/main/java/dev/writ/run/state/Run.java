package dev.writ.run.state;

import dev.writ.domain.caller.Caller;
import dev.writ.domain.problem.Problem;
import dev.writ.domain.problem.ProblemCode;
import dev.writ.domain.run.Outcome;
import dev.writ.domain.run.RunOpening;
import dev.writ.evidence.record.Link;
import dev.writ.ledger.append.Draft;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What is a run's own. It changes once, when it is sealed.
 *
 * @param ref stands for the run in record headers
 * @param lineage every run that this one descends from or continues, the root first
 * @param owner the ref of the caller that opened it
 */
public record Run(
    UUID ref,
    String rootId,
    @Nullable UUID parent,
    List<UUID> lineage,
    UUID owner,
    String ownerName,
    RunOpening opening,
    Instant openedAt,
    @Nullable Seal seal) {

  /** How and where a run ended. */
  public record Seal(Outcome outcome, Instant time, Link record) {}

  public Run {
    openedAt = openedAt.truncatedTo(ChronoUnit.MICROS);
  }

  public static Run root(RunOpening opening, Caller owner, Instant now) {
    return new Run(
        UUID.randomUUID(),
        opening.runId(),
        null,
        List.of(),
        owner.ref(),
        owner.id(),
        opening,
        now,
        null);
  }

  /** A child of this run, or its continuation, which takes its place under its parent. */
  public Run successor(RunOpening next, Caller nextOwner, Instant now) {
    UUID above = next.continuesRunId() == null ? ref : parent;
    return new Run(
        UUID.randomUUID(),
        rootId,
        above,
        selfAndLineage(),
        nextOwner.ref(),
        nextOwner.id(),
        next,
        now,
        null);
  }

  public Run withSeal(Seal end) {
    return new Run(ref, rootId, parent, lineage, owner, ownerName, opening, openedAt, end);
  }

  public String id() {
    return opening.runId();
  }

  public UUID root() {
    return lineage.isEmpty() ? ref : lineage.get(0);
  }

  public @Nullable UUID predecessor() {
    return opening.continuesRunId() == null ? null : lineage.get(lineage.size() - 1);
  }

  public List<UUID> selfAndLineage() {
    return Stream.concat(lineage.stream(), Stream.of(ref)).toList();
  }

  public boolean isOpen() {
    return seal == null;
  }

  public boolean isOverdue(Instant now) {
    Instant deadline = opening.deadline();
    return isOpen() && deadline != null && !now.isBefore(deadline);
  }

  public boolean admits(Caller caller) {
    return owner.equals(caller.ref()) || opening.writers().contains(caller.id());
  }

  /** Refuses a caller that may not write to this run. */
  public void requireWriter(Caller caller) {
    caller.requireScope(id());
    if (!admits(caller)) {
      throw ProblemCode.FORBIDDEN.because(
          "the run "
              + Problem.quote(id())
              + " belongs to another caller, which did not name this one among its writers");
    }
  }

  public void requireOpen() {
    if (seal != null) {
      throw ProblemCode.RUN_CLOSED.because(
          "the run %s was sealed as %s by record %d; go on, and report what it still used, in a run that continues it"
              .formatted(Problem.quote(id()), seal.outcome.json(), seal.record.index()));
    }
  }

  /** Makes a draft the next record of this run. */
  public Draft chain(Draft draft) {
    return draft.inRun(ref, root());
  }

  public static Problem notFound(String id) {
    return ProblemCode.NOT_FOUND.because("there is no run " + Problem.quote(id));
  }
}
