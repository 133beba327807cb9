package dev.writ.evidence.record;

/** A header says that it is of a format other than the one that this code reads. */
public final class UnknownVersionException extends IllegalArgumentException {
  private static final long serialVersionUID = 1;

  UnknownVersionException(long version) {
    super("it is in format " + version + ", and this verifier reads format " + Header.VERSION);
  }
}
