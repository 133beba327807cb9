package dev.writ.client;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Optional;

/** A new API key. Its secret is in {@link #secret()} and {@link #json()}, and nowhere else. */
public final class IssuedKey extends Answer {
  IssuedKey(Document document) {
    super(document);
  }

  /** The key itself, which the server cannot show again. */
  public String secret() {
    return document.text("/key");
  }

  /** The key's entry, as a listing shows it. */
  public KeyEntry entry() {
    ObjectNode entry = document.tree().deepCopy();
    entry.remove(List.of("key", "evidence"));
    return new KeyEntry(new Document(entry.toString(), entry));
  }

  /** The record of its issue. */
  public Optional<Receipt> evidence() {
    return Receipt.find(document, "/evidence");
  }

  @Override
  public String toString() {
    return "IssuedKey[" + document.text("/key_id") + "]";
  }
}
