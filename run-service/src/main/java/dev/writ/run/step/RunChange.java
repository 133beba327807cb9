package dev.writ.run.step;

import dev.writ.domain.caller.Caller;
import dev.writ.domain.check.Check;
import dev.writ.domain.decision.Receipt;
import dev.writ.domain.decision.Ruling;
import dev.writ.ledger.append.LogTransaction;
import dev.writ.ledger.append.StateChange;
import dev.writ.run.action.OpenAction;
import dev.writ.run.action.OpenActionTable;
import dev.writ.run.state.Family;
import dev.writ.run.state.RunTable;
import dev.writ.run.state.Standing;
import org.jspecify.annotations.Nullable;

/** Stores what a decision does to its run, provided that nothing else touched the family first. */
final class RunChange implements StateChange {
  private final Standing before;
  private final Standing after;
  private final Caller caller;
  private final @Nullable String agent;
  private final Check check;
  private final boolean allowed;

  RunChange(Standing before, Caller caller, @Nullable String agent, Check check, Ruling ruling) {
    this.before = before;
    this.caller = caller;
    this.agent = agent;
    this.check = check;
    this.allowed = ruling.decision().allows();
    Family family = before.family();
    Family next =
        family.with(
            ruling.byPolicy() ? family.facts().after(check, ruling.decision()) : family.facts());
    this.after = new Standing(before.run(), allowed ? next.ledBy(agent) : next);
  }

  Standing after() {
    return after;
  }

  @Override
  public void announce(LogTransaction transaction) {
    RunTable.of(transaction).announce(before.run().id());
  }

  @Override
  public boolean holds(LogTransaction transaction) {
    return RunTable.of(transaction)
        .find(before.run().id())
        .map(
            now ->
                now.family().version() == before.family().version()
                    && now.run().isOpen()
                    && !now.run().isOverdue(transaction.now()))
        .orElse(!before.isStored());
  }

  @Override
  public void apply(LogTransaction transaction, Receipt record) {
    RunTable.of(transaction).put(after, record);
    if (allowed) {
      OpenActionTable.of(transaction)
          .put(
              new OpenAction(
                  record.link(),
                  after.run().ref(),
                  caller.id(),
                  agent,
                  check.action(),
                  transaction.now(),
                  check.reservation()));
    }
  }
}
