package dev.writ.domain.decision;

import dev.writ.evidence.record.Link;
import dev.writ.evidence.tree.Hash;

/**
 * Where a record stands in the evidence.
 *
 * @param log the log's origin
 * @param hash the record's leaf hash, in base64
 */
public record Receipt(String log, long index, String hash) {
  public Link link() {
    return new Link(index, Hash.fromBase64(hash));
  }
}
