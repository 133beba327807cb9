package dev.writ.client;

import java.util.List;
import java.util.Optional;

/** Some of the records that match a query. */
public final class RecordPage extends Answer {
  private final RecordQuery query;
  private final List<LogRecord> records;

  RecordPage(Document document, RecordQuery query) {
    super(document);
    this.query = query;
    this.records = document.documents("records", LogRecord::new);
  }

  /** The records. A short page need not be the last. */
  public List<LogRecord> records() {
    return records;
  }

  /** The query for the next page, unless this is the last. */
  public Optional<RecordQuery> next() {
    return nextCursor().map(query::cursor);
  }

  /** Where the next page starts, in a form that can be stored. */
  public Optional<String> nextCursor() {
    return document.findText("/next_cursor");
  }

  /**
   * How many records the log held. To follow it, ask for those {@linkplain RecordQuery#after after}
   * the last page's size less one.
   */
  public long logSize() {
    return document.number("/log_size");
  }
}
