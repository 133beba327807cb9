package dev.writ.evidence.record;

import dev.writ.evidence.text.Excerpt;

/** How Writ knows what a record says. */
public enum Source {
  /** Writ did it or saw it. */
  OBSERVED("observed"),
  /** A caller said so. */
  REPORTED("reported");

  private final String text;

  Source(String text) {
    this.text = text;
  }

  public static Source parse(String text) {
    for (Source source : values()) {
      if (source.text.equals(text)) {
        return source;
      }
    }
    throw new IllegalArgumentException(
        "source is " + Excerpt.of(text) + ", not observed or reported");
  }

  public String text() {
    return text;
  }
}
