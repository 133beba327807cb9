package dev.writ.client;

import java.time.Instant;

/** Which runs a report covers, by their family's root. Each method gives a changed copy. */
public final class ReportQuery {
  /** The stretch of the calendar, in UTC, that one row covers. Weeks start on Monday. */
  public enum Period {
    ALL,
    DAY,
    WEEK,
    MONTH
  }

  final Members parameters;

  private ReportQuery(Members parameters) {
    this.parameters = parameters;
  }

  /** Every run, in one period. */
  public static ReportQuery all() {
    return new ReportQuery(Members.NONE);
  }

  /** Opened at this time or later. */
  public ReportQuery since(Instant time) {
    return with("since", time);
  }

  /** Opened before this time. */
  public ReportQuery until(Instant time) {
    return with("until", time);
  }

  public ReportQuery workflow(String workflow) {
    return with("workflow", workflow);
  }

  public ReportQuery variant(String variant) {
    return with("variant", variant);
  }

  public ReportQuery period(Period period) {
    return with("period", period);
  }

  private ReportQuery with(String name, Object value) {
    return new ReportQuery(parameters.with(name, value));
  }
}
