package dev.writ.client;

import java.net.http.HttpRequest;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The API keys of the caller's tenant. Needs the role {@code admin}. */
public final class Keys {
  private static final String PATH = "/v1/keys";

  private final Transport transport;

  Keys(Transport transport) {
    this.transport = transport;
  }

  /** Issues a key. Its secret is in this answer and nowhere else. */
  public IssuedKey create(KeyRequest request) {
    return new IssuedKey(transport.document(transport.post(PATH, Transport.JSON, request.body())));
  }

  /** Every key, oldest first, expired and revoked ones included. */
  public List<KeyEntry> list() {
    List<KeyEntry> keys = new ArrayList<>();
    Optional<String> query = Optional.of("");
    while (query.isPresent()) {
      Document page = transport.document(transport.request(PATH + query.get()));
      keys.addAll(page.documents("keys", KeyEntry::new));
      query = page.findText("/next_cursor").map(cursor -> "?cursor=" + Transport.encode(cursor));
    }
    return List.copyOf(keys);
  }

  /** One key's entry. */
  public KeyEntry get(String keyId) {
    return new KeyEntry(transport.document(one(keyId)));
  }

  /** Revokes a key on every replica. */
  public KeyEntry revoke(String keyId) {
    return new KeyEntry(transport.document(one(keyId).DELETE()));
  }

  private HttpRequest.Builder one(String keyId) {
    return transport.request(PATH + Transport.segment(keyId, "a key's id"));
  }
}
