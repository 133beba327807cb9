package dev.writ.domain.finding;

import java.util.Locale;

/**
 * Something sensitive in a document.
 *
 * @param pointer the RFC 6901 pointer to its place or to an ancestor; "" is the whole document
 */
public record Finding(Kind kind, String pointer) {

  public enum Kind {
    CREDENTIAL,
    CARD_NUMBER,
    IBAN,
    EMAIL;

    /** The name that policies and records use. */
    public String json() {
      return name().toLowerCase(Locale.ROOT);
    }
  }
}
