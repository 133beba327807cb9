package dev.writ.client;

import java.math.BigDecimal;
import java.util.List;

/** Two variants, compared in each workflow that has both. */
public final class ComparisonReport extends Answer {
  ComparisonReport(Document document) {
    super(document);
  }

  public List<Comparison> comparisons() {
    return document.documents("comparisons", Comparison::new);
  }

  /** The level of every interval, such as 0.95. */
  public BigDecimal confidence() {
    return document.decimal("/confidence");
  }

  /** How many records the log held when the report was made. */
  public long logSize() {
    return document.number("/log_size");
  }
}
