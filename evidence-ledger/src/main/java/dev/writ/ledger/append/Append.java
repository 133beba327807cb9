package dev.writ.ledger.append;

import dev.writ.domain.decision.Receipt;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * A record that was prepared outside the log's lock, with the assumptions that it rests on. Its
 * result is empty if one had gone stale: nothing was written, and it should be prepared again.
 *
 * @param controlSeen the newest control record when it was prepared, which must still be the newest
 * @param changes what commits with the record, or not at all
 */
public record Append(Draft draft, long controlSeen, List<StateChange> changes)
    implements Job<Optional<Receipt>> {

  @Override
  public long bytes() {
    return draft.bodyBytes();
  }

  @Override
  public void announce(LogTransaction transaction) {
    draft.run().ifPresent(transaction::announceRun);
    changes.forEach(change -> change.announce(transaction));
  }

  @Override
  public Supplier<Optional<Receipt>> plan(LogTransaction transaction) {
    if (transaction.head().control().index() != controlSeen
        || !changes.stream().allMatch(change -> change.holds(transaction))) {
      return Optional::empty;
    }
    return () -> {
      Receipt receipt = transaction.place(draft);
      changes.forEach(change -> change.apply(transaction, receipt));
      return Optional.of(receipt);
    };
  }
}
