package dev.writ.client;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;

/** A new tenant. Its first key's secret is in {@link #adminSecret()} and {@link #json()}. */
public final class CreatedTenant extends Answer {
  CreatedTenant(Document document) {
    super(document);
  }

  /** The tenant's entry, as a listing shows it. */
  public Tenant tenant() {
    ObjectNode entry = document.tree().deepCopy();
    entry.remove(List.of("key", "key_id", "evidence"));
    return new Tenant(new Document(entry.toString(), entry));
  }

  /** The id of its first admin key. */
  public String adminKeyId() {
    return document.text("/key_id");
  }

  /** Its first admin key, which the server cannot show again. */
  public String adminSecret() {
    return document.text("/key");
  }

  @Override
  public String toString() {
    return "CreatedTenant[" + document.text("/name") + "]";
  }
}
