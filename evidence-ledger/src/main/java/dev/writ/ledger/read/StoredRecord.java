package dev.writ.ledger.read;

import dev.writ.domain.json.Json;
import dev.writ.evidence.record.Entry;
import dev.writ.evidence.record.Header;
import dev.writ.evidence.record.Part;
import dev.writ.evidence.tree.Hash;
import java.util.Optional;

/** A record as it lies in the database, with the bytes that were hashed. */
public record StoredRecord(long index, Hash hash, Entry entry) {
  public Header header() {
    return entry.header();
  }

  /** A body part as the type that was written to it, unless the record has none. */
  public <T> Optional<T> part(String name, Class<T> type) {
    return entry.parts().get(name) instanceof Part.Present present
        ? Optional.of(Json.stored(present.data(), type))
        : Optional.empty();
  }
}
