package dev.writ.run.lifecycle;

import static java.util.Objects.requireNonNull;

import dev.writ.domain.body.OpeningFacts;
import dev.writ.domain.body.RecordTypes;
import dev.writ.domain.body.SpawnContent;
import dev.writ.domain.caller.Caller;
import dev.writ.domain.problem.Problem;
import dev.writ.domain.problem.ProblemCode;
import dev.writ.domain.run.RunFacts;
import dev.writ.domain.run.RunOpening;
import dev.writ.evidence.record.RunSpawned;
import dev.writ.ledger.append.Draft;
import dev.writ.ledger.append.Job;
import dev.writ.ledger.append.LogTransaction;
import dev.writ.run.state.Family;
import dev.writ.run.state.Run;
import dev.writ.run.state.RunTable;
import dev.writ.run.state.RunWriter;
import dev.writ.run.state.Standing;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Supplier;

/** Opens a run by request. Its result says whether the run is new. */
record OpenRun(Caller caller, RunOpening asked) implements Job<RunWriter.Written<Boolean>> {
  @Override
  public void announce(LogTransaction transaction) {
    RunTable.of(transaction).announce(asked.runId());
    asked.origin().ifPresent(RunTable.of(transaction)::announce);
  }

  @Override
  public Supplier<RunWriter.Written<Boolean>> plan(LogTransaction transaction) {
    transaction.requireValid(caller);
    RunTable table = RunTable.of(transaction);
    Optional<Standing> origin =
        asked.origin().map(id -> table.find(id).orElseThrow(() -> Run.notFound(id)));
    origin.ifPresent(standing -> standing.run().requireWriter(caller));
    RunOpening opening =
        origin.map(standing -> asked.inheriting(standing.run().opening())).orElse(asked);

    Optional<Standing> existing = table.find(opening.runId());
    if (existing.isPresent()) {
      requireRepeat(existing.get().run(), opening);
      return () -> new RunWriter.Written<>(existing.get(), false);
    }
    Instant now = transaction.now();
    Standing opened =
        origin.map(from -> join(from, opening, now)).orElseGet(() -> root(opening, now));
    if (opened.run().isOverdue(now)) {
      throw ProblemCode.INVALID.because("the deadline " + opening.deadline() + " has passed");
    }
    return () -> {
      if (opening.parentRunId() != null) {
        transaction.append(spawning(origin.orElseThrow().run(), opened.run()));
      }
      Draft draft =
          Draft.of(RecordTypes.RUN_OPENED)
              .actor(caller)
              .content(opening)
              .facts(new OpeningFacts(caller.identity(), caller.keyId(), opened.facts()));
      if (opening.continuesRunId() != null) {
        draft.answering("continues", requireNonNull(origin.orElseThrow().run().seal()).record());
      }
      table.put(opened, transaction.append(opened.run().chain(draft)));
      return new RunWriter.Written<>(opened, true);
    };
  }

  private Standing root(RunOpening opening, Instant now) {
    Run run = Run.root(opening, caller, now);
    Family family = Family.of(run);
    return new Standing(run, family.with(family.facts()));
  }

  private Standing join(Standing origin, RunOpening opening, Instant now) {
    if (opening.parentRunId() != null) {
      origin.run().requireOpen();
    } else if (origin.run().isOpen()) {
      throw ProblemCode.CONFLICT.because(
          "the run "
              + Problem.quote(origin.run().id())
              + " is still open; close it before continuing it");
    }
    Family family = origin.family();
    if (family.size() >= Family.MAX_SIZE) {
      throw ProblemCode.LIMIT_EXCEEDED.because(
          "a run can have at most " + (Family.MAX_SIZE - 1) + " descendants and continuations");
    }
    RunFacts facts = family.facts().withLabels(opening.labels()).requireWithinBounds();
    return new Standing(origin.run().successor(opening, caller, now), family.with(facts).grown());
  }

  /** In the parent's chain, so that its export cannot leave the child out. */
  private Draft spawning(Run parent, Run child) {
    return parent.chain(
        Draft.of(RunSpawned.TYPE)
            .kept(new RunSpawned(child.ref()).kept())
            .content(new SpawnContent(parent.id(), child.id()))
            .doneBy(caller));
  }

  private void requireRepeat(Run existing, RunOpening opening) {
    if (!existing.owner().equals(caller.ref()) || !existing.opening().equals(opening)) {
      throw ProblemCode.CONFLICT.because(
          "a run " + Problem.quote(existing.id()) + " exists, and was not opened by this request");
    }
  }
}
