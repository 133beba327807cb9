package dev.writ.client;

import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** A halt, in force or lifted. */
public final class HaltEntry extends Answer {
  HaltEntry(Document document) {
    super(document);
  }

  /** The id by which it is lifted. */
  public String haltId() {
    return document.text("/halt_id");
  }

  /** The name of the {@link HaltScope} method that says what it stops, such as {@code agent}. */
  public String scope() {
    return document.text("/scope");
  }

  /** Which one. Empty for the tenant. */
  public Optional<String> target() {
    return document.findText("/target");
  }

  public String reason() {
    return document.text("/reason");
  }

  /** Whether it is in force. */
  public boolean active() {
    return document.text("/status").equals("active");
  }

  public String haltedBy() {
    return document.text("/halted_by");
  }

  public Instant haltedAt() {
    return document.time("/halted_at");
  }

  /** The record that imposed it. */
  public Receipt evidence() {
    return Receipt.read(document, "/evidence");
  }

  public Optional<String> liftedBy() {
    return document.findText("/lifted_by");
  }

  public Optional<Instant> liftedAt() {
    return document.findTime("/lifted_at");
  }

  /**
   * How many of the actions that it covers were allowed and have no result. Only {@link
   * Halts#impose} and {@link Halts#get} tell.
   */
  public Optional<Long> openActionCount() {
    return document.findNumber("/open_action_count");
  }

  /** The newest 100 of those. A halt cannot recall them. */
  public List<OpenAction> openActions() {
    return document.at("/open_actions").isArray()
        ? document.documents("open_actions", OpenAction::new)
        : List.of();
  }
}
