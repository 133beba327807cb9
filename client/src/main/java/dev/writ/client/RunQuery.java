package dev.writ.client;

import java.time.Instant;

/** Which runs to list: those that match every filter. Each method gives a changed copy. */
public final class RunQuery {
  private final Members parameters;

  private RunQuery(Members parameters) {
    this.parameters = parameters;
  }

  /** Every run, newest first. */
  public static RunQuery all() {
    return new RunQuery(Members.NONE);
  }

  public RunQuery open() {
    return with("status", "open");
  }

  public RunQuery closed() {
    return with("status", "closed");
  }

  public RunQuery outcome(Outcome outcome) {
    return with("outcome", outcome);
  }

  public RunQuery workflow(String workflow) {
    return with("workflow", workflow);
  }

  public RunQuery variant(String variant) {
    return with("variant", variant);
  }

  public RunQuery childrenOf(String runId) {
    return with("parent", runId);
  }

  /** Opened at this time or later. */
  public RunQuery since(Instant time) {
    return with("since", time);
  }

  /** Opened before this time. */
  public RunQuery until(Instant time) {
    return with("until", time);
  }

  /** At most this many on a page. */
  public RunQuery pageSize(int size) {
    return with("limit", size);
  }

  /** From where {@link RunPage#nextCursor()} of the same query left off. */
  public RunQuery cursor(String cursor) {
    return with("cursor", cursor);
  }

  String queryString() {
    return parameters.queryString();
  }

  private RunQuery with(String name, Object value) {
    return new RunQuery(parameters.with(name, value));
  }
}
