package dev.writ.client;

import java.time.Instant;
import java.util.Optional;

/** A budget of an agent or of the tenant, and how much of it is gone. */
public final class BudgetEntry extends Answer {
  BudgetEntry(Document document) {
    super(document);
  }

  /** Empty for the tenant's budget. */
  public Optional<String> agent() {
    return document.findText("/agent");
  }

  /** Either {@code day} or {@code month}. */
  public String period() {
    return document.text("/period");
  }

  public Budget limit() {
    return Budget.read(document, "/limit");
  }

  /** When the current period began. */
  public Instant since() {
    return document.time("/since");
  }

  /** In the current period, reservations included. */
  public Usage used() {
    return Usage.read(document, "/used");
  }
}
