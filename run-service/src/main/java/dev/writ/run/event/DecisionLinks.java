package dev.writ.run.event;

import dev.writ.domain.body.RecordTypes;
import dev.writ.domain.decision.Effect;
import dev.writ.domain.problem.Problem;
import dev.writ.domain.problem.ProblemCode;
import dev.writ.domain.run.EventType;
import dev.writ.domain.run.RunEvent;
import dev.writ.evidence.record.Header;
import dev.writ.evidence.record.Link;
import dev.writ.evidence.record.RunLink;
import dev.writ.ledger.append.LogTransaction;
import dev.writ.ledger.read.RecordReader;
import dev.writ.ledger.read.StoredRecord;
import dev.writ.run.action.OpenAction;
import dev.writ.run.action.OpenActionTable;
import dev.writ.run.halt.Halts;
import dev.writ.run.state.Run;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the decision that each result or dispatch of one request points at. */
final class DecisionLinks {
  /** A decision of this run; {@code open} is null if it was no allow. */
  record Target(Link decision, @Nullable OpenAction open) {}

  private final LogTransaction transaction;
  private final Run run;
  private final Set<Long> settledHere = new HashSet<>();

  DecisionLinks(LogTransaction transaction, Run run) {
    this.transaction = transaction;
    this.run = run;
  }

  /** Call for each event in order. Empty for one that names no decision. */
  Optional<Target> resolve(Report report) {
    RunEvent event = report.event();
    Long index = event.decision();
    if (index == null) {
      return Optional.empty();
    }
    Optional<OpenAction> open =
        OpenActionTable.of(transaction)
            .find(index)
            .filter(action -> action.run().equals(run.ref()) && !settledHere.contains(index));
    if (open.isEmpty()) {
      return Optional.of(new Target(notAllowed(report, index), null));
    }
    if (event.action() != null && !event.action().equals(open.get().action())) {
      throw report.refuse(
          ProblemCode.INVALID,
          "action",
          "is not what decision " + index + " allowed, " + Problem.quote(open.get().action()));
    }
    if (event.type() == EventType.TOOL_RESULT) {
      settledHere.add(index);
    } else {
      requireNotStopped(report, open.get());
    }
    return Optional.of(new Target(open.get().decision(), open.get()));
  }

  /** A dispatch is the last moment at which Writ can still stop an action that it has allowed. */
  private void requireNotStopped(Report report, OpenAction action) {
    long index = action.decision().index();
    if (run.isOverdue(transaction.now())) {
      throw report.refuse(
          ProblemCode.RUN_CLOSED,
          "decision",
          index + " is past its run's deadline; do not carry it out");
    }
    Optional<String> halt = Halts.covering(transaction, action, run);
    if (halt.isPresent()) {
      throw report.refuse(
          ProblemCode.HALTED,
          "decision",
          index + " is stopped by halt " + halt.get() + "; do not carry it out");
    }
  }

  /** A tool that ran although it was refused is just what an auditor wants on record. */
  private Link notAllowed(Report report, long index) {
    StoredRecord record =
        RecordReader.headerOnly(transaction.sql(), transaction.log(), index)
            .filter(found -> isOwnDecision(found.header()))
            .orElseThrow(
                () ->
                    report.refuse(
                        ProblemCode.INVALID, "decision", index + " is not a decision of this run"));
    if (record.header().kept().string("effect").equals(Optional.of(Effect.ALLOW.json()))) {
      throw report.refuse(ProblemCode.CONFLICT, "decision", index + " already has its result");
    }
    if (report.event().type() == EventType.DISPATCH) {
      throw report.refuse(
          ProblemCode.INVALID, "decision", index + " was no allow; do not carry it out");
    }
    return new Link(index, record.hash());
  }

  private boolean isOwnDecision(Header header) {
    RunLink link = header.run();
    return header.type().equals(RecordTypes.DECISION)
        && link != null
        && link.ref().equals(run.ref());
  }
}
