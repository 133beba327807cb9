package dev.writ.ledger.append;

import dev.writ.domain.decision.Receipt;
import dev.writ.domain.limit.Limits;
import dev.writ.domain.problem.Problem;
import dev.writ.ledger.sql.DatabaseFailure;
import io.micrometer.core.instrument.DistributionSummary;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;

/**
 * Group commit for one log. Whatever arrives while a batch is being written forms the next, so a
 * lone append never waits and a crowd shares one lock, one flush to disk and one signature.
 */
final class BatchWriter {
  private static final int MAX_RECORDS = 512;
  private static final long MAX_BYTES = 4 * Limits.MIB;

  private record Waiting(Append append, CompletableFuture<Optional<Receipt>> outcome) {}

  private final Ledger ledger;
  private final String tenant;
  private final Executor threads;
  private final DistributionSummary batchSizes;
  private final Queue<Waiting> queue = new ArrayDeque<>();
  private boolean writing;

  BatchWriter(Ledger ledger, String tenant, Executor threads, MeterRegistry meters) {
    this.ledger = ledger;
    this.tenant = tenant;
    this.threads = threads;
    this.batchSizes = meters.summary("writ.commit.records");
  }

  synchronized CompletableFuture<Optional<Receipt>> submit(Append append) {
    Waiting waiting = new Waiting(append, new CompletableFuture<>());
    queue.add(waiting);
    if (!writing) {
      scheduleNext();
    }
    return waiting.outcome;
  }

  /** One batch for each turn on a thread, so that busy logs take turns. */
  private synchronized void scheduleNext() {
    writing = !queue.isEmpty();
    if (writing) {
      threads.execute(
          () -> {
            try {
              write(takeBatch());
            } finally {
              scheduleNext();
            }
          });
    }
  }

  private synchronized List<Waiting> takeBatch() {
    List<Waiting> batch = new ArrayList<>();
    long bytes = 0;
    while (!queue.isEmpty() && batch.size() < MAX_RECORDS && bytes < MAX_BYTES) {
      Waiting next = queue.remove();
      batch.add(next);
      bytes += next.append.draft().bodyBytes();
    }
    return batch;
  }

  private void write(List<Waiting> batch) {
    List<Optional<Receipt>> outcomes;
    try {
      outcomes = ledger.transact(tenant, transaction -> place(transaction, batch)).value();
    } catch (RuntimeException failure) {
      if (batch.size() > 1 && mayBeOneAppendsFault(failure)) {
        write(batch.subList(0, batch.size() / 2));
        write(batch.subList(batch.size() / 2, batch.size()));
      } else {
        batch.forEach(waiting -> waiting.outcome.completeExceptionally(failure));
      }
      return;
    }
    batchSizes.record(batch.size());
    for (int i = 0; i < batch.size(); i++) {
      batch.get(i).outcome.complete(outcomes.get(i));
    }
  }

  /** A commit in doubt is a {@link Problem}, so it is never written a second time. */
  private static boolean mayBeOneAppendsFault(RuntimeException failure) {
    return !(failure instanceof Problem) && !DatabaseFailure.isOutage(failure);
  }

  private static List<Optional<Receipt>> place(LogTransaction transaction, List<Waiting> batch) {
    batch.forEach(waiting -> transaction.announce(waiting.append));
    List<Optional<Receipt>> outcomes = new ArrayList<>();
    for (Waiting waiting : batch) {
      outcomes.add(place(transaction, waiting.append));
    }
    return outcomes;
  }

  private static Optional<Receipt> place(LogTransaction transaction, Append append) {
    if (transaction.head().control().index() != append.controlSeen()
        || !append.changes().stream().allMatch(change -> change.holds(transaction))) {
      return Optional.empty();
    }
    Receipt receipt = transaction.append(append.draft());
    append.changes().forEach(change -> change.apply(transaction, receipt));
    return Optional.of(receipt);
  }
}
