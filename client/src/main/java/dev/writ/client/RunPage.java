package dev.writ.client;

import java.util.List;
import java.util.Optional;

/** Some of the runs that match a query. */
public final class RunPage extends Answer {
  private final RunQuery query;
  private final List<RunEntry> runs;

  RunPage(Document document, RunQuery query) {
    super(document);
    this.query = query;
    this.runs = document.documents("runs", RunEntry::new);
  }

  public List<RunEntry> runs() {
    return runs;
  }

  /** The query for the next page, unless this is the last. */
  public Optional<RunQuery> next() {
    return nextCursor().map(query::cursor);
  }

  /** Where the next page starts, in a form that can be stored. */
  public Optional<String> nextCursor() {
    return document.findText("/next_cursor");
  }
}
