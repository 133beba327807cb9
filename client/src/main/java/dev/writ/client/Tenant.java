package dev.writ.client;

import java.time.Instant;

/** A tenant, which shares no key, policy or record with another. */
public final class Tenant extends Answer {
  Tenant(Document document) {
    super(document);
  }

  public String name() {
    return document.text("/name");
  }

  /** The origin of its log. */
  public String log() {
    return document.text("/log");
  }

  public Instant createdAt() {
    return document.time("/created_at");
  }
}
