package dev.writ.run.lifecycle;

import dev.writ.domain.limit.Limits;
import dev.writ.ledger.append.Ledger;
import dev.writ.ledger.sql.Database;
import dev.writ.ledger.sql.DatabaseFailure;
import io.quarkus.scheduler.Scheduled;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.jboss.logging.Logger;

/** Looks for runs that may be overdue or idle. Every replica does; {@link Sealer} acts once. */
@Singleton
final class Sweep {
  private static final Logger LOGGER = Logger.getLogger(Sweep.class);

  /** Few enough that the checks queued behind them hardly wait. */
  private static final int AT_ONCE = 50;

  private static final String DUE =
      " from run where outcome is null and (deadline <= ? or active_at <= ?)";

  private final Database database;
  private final Ledger ledger;
  private final Sealer sealer;
  private final Clock clock;
  private final Duration idle;

  Sweep(Database database, Ledger ledger, Sealer sealer, Clock clock, Limits limits) {
    this.database = database;
    this.ledger = ledger;
    this.sealer = sealer;
    this.clock = clock;
    this.idle = limits.runIdle();
  }

  /** A failure only postpones: the runs are still due at the next sweep. */
  @Scheduled(every = "2s", delayed = "2s", concurrentExecution = Scheduled.ConcurrentExecution.SKIP)
  void sweep() {
    Instant now = clock.instant();
    try {
      List<String> tenants =
          database.with(
              sql ->
                  sql.list(
                      "select distinct tenant" + DUE,
                      row -> row.getString(1),
                      now,
                      now.minus(idle)));
      tenants.forEach(tenant -> sweep(tenant, now));
    } catch (DatabaseFailure e) {
      LOGGER.debug("Runs were not swept", e);
    }
  }

  private void sweep(String tenant, Instant now) {
    // Bounded, so that one tenant's backlog does not hold up the others' deadlines.
    List<String> due =
        database.with(
            sql ->
                sql.list(
                    "select id" + DUE + " and tenant = ? limit " + 20 * AT_ONCE,
                    row -> row.getString(1),
                    now,
                    now.minus(idle),
                    tenant));
    try {
      for (int from = 0; from < due.size(); from += AT_ONCE) {
        CompletableFuture.allOf(
                due.subList(from, Math.min(due.size(), from + AT_ONCE)).stream()
                    .map(id -> ledger.submit(tenant, sealer.abandonIfDue(id)))
                    .toArray(CompletableFuture<?>[]::new))
            .join();
      }
    } catch (CompletionException e) {
      LOGGER.warnf("Not all due runs of %s were sealed: %s", tenant, e.getMessage());
    }
  }
}
