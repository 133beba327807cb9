package dev.writ.cli.log;

import dev.writ.client.EvidenceLog;
import dev.writ.client.LogRecord;
import dev.writ.client.RecordPage;
import dev.writ.client.RecordQuery;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/**
 * Reads the records that match a query, holding one page at a time. Its place is an index, so it
 * can go on with another connection and neither repeat nor skip a record.
 */
public final class RecordReader {
  private static final int PAGE = 1000;

  private final RecordQuery query;
  private final BooleanSupplier wanted;
  private long after;

  public RecordReader(RecordQuery query, long after, BooleanSupplier wanted) {
    this.query = query;
    this.after = after;
    this.wanted = wanted;
  }

  /** Passes on the newest records, and gives the index of the next older one, if there is one. */
  OptionalLong newestFirst(EvidenceLog log, long count, Consumer<LogRecord> sink) {
    long left = count;
    Optional<RecordQuery> next =
        Optional.of(unread().pageSize((int) Math.min(count, PAGE - 1) + 1));
    while (next.isPresent() && wanted.getAsBoolean()) {
      RecordPage page = log.records(next.get());
      for (LogRecord record : page.records()) {
        if (left-- == 0) {
          return OptionalLong.of(record.index());
        }
        sink.accept(record);
      }
      next = page.next();
    }
    return OptionalLong.empty();
  }

  /** Moves past all but the newest records, and tells whether it passed any. */
  boolean skipToNewest(EvidenceLog log, long count) {
    OptionalLong older = newestFirst(log, count, record -> {});
    after = older.orElse(after);
    return older.isPresent();
  }

  /** Passes on the records from its place to the log's end, and moves there. */
  public void oldestFirst(EvidenceLog log, long count, Consumer<LogRecord> sink) {
    long left = count;
    while (left > 0 && wanted.getAsBoolean()) {
      RecordPage page = log.records(unread().oldestFirst().pageSize((int) Math.min(left, PAGE)));
      for (LogRecord record : page.records()) {
        sink.accept(record);
        after = record.index();
        left--;
      }
      if (page.next().isEmpty()) {
        after = Math.max(after, page.logSize() - 1);
        return;
      }
    }
  }

  private RecordQuery unread() {
    return after < 0 ? query : query.after(after);
  }
}
