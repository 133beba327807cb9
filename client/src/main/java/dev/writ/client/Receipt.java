package dev.writ.client;

import java.util.Optional;

/**
 * Where a record stands in the evidence.
 *
 * @param log the log's origin
 * @param hash the record's leaf hash, in base64
 */
public record Receipt(String log, long index, String hash) {
  static Optional<Receipt> find(Document document, String pointer) {
    return document.findText(pointer + "/log").map(present -> read(document, pointer));
  }

  static Receipt read(Document document, String pointer) {
    return new Receipt(
        document.text(pointer + "/log"),
        document.number(pointer + "/index"),
        document.text(pointer + "/hash"));
  }
}
