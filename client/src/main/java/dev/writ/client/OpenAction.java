package dev.writ.client;

import java.time.Instant;

/** An action that was allowed, and whose result has not been reported. */
public final class OpenAction extends Answer {
  OpenAction(Document document) {
    super(document);
  }

  /** The index of the record that allowed it. */
  public long decision() {
    return document.number("/decision");
  }

  public Instant allowedAt() {
    return document.time("/allowed_at");
  }

  public String runId() {
    return document.text("/run_id");
  }

  public String agent() {
    return document.text("/agent");
  }

  public String caller() {
    return document.text("/caller");
  }

  public String action() {
    return document.text("/action");
  }

  /** False only for a {@linkplain Reservation#deferred() deferred} action that is still queued. */
  public boolean dispatched() {
    return document.flag("/dispatched");
  }
}
