package dev.writ.run.state;

import dev.writ.ledger.append.Job;
import dev.writ.ledger.append.Ledger;
import jakarta.inject.Singleton;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** Sends a job that changes a run through the tenant's queue, and remembers what it left. */
@Singleton
public final class RunWriter {
  /** A job's result, with the run as it stands afterwards. */
  public record Written<T>(Standing standing, T value) {}

  private final Ledger ledger;
  private final Runs runs;
  private final RunTurns turns;

  RunWriter(Ledger ledger, Runs runs, RunTurns turns) {
    this.ledger = ledger;
    this.runs = runs;
    this.turns = turns;
  }

  /** Takes a turn among the family's checks, so that it makes none of them stale. */
  public <T> CompletableFuture<Written<T>> write(RunKey run, Supplier<Job<Written<T>>> job) {
    return turns.inTurn(run, () -> writeInOwnTurn(run.tenant(), job.get()));
  }

  public <T> CompletableFuture<Written<T>> writeInOwnTurn(String tenant, Job<Written<T>> job) {
    return ledger
        .submit(tenant, job)
        .thenApply(
            written -> {
              runs.remember(tenant, written.standing);
              return written;
            });
  }
}
