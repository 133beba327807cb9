package dev.writ.client;

import java.util.List;

/** The metrics of every workflow, variant and period that a query covers. */
public final class WorkflowReport extends Answer {
  WorkflowReport(Document document) {
    super(document);
  }

  /** Sorted by workflow, variant and period. */
  public List<ReportRow> rows() {
    return document.documents("rows", row -> new ReportRow(row, ""));
  }

  /** How many records the log held when the report was made. */
  public long logSize() {
    return document.number("/log_size");
  }
}
