package dev.writ.evidence.record;

/** A header says that it is of a format other than the one that this code reads. */
public final class UnknownVersionException extends IllegalArgumentException {
  private static final long serialVersionUID = 1;

  private final long index;

  UnknownVersionException(long version, long index) {
    super("it is in format " + version + ", and this verifier reads format " + Header.VERSION);
    this.index = index;
  }

  /** The header's index, which every version has, so that any verifier can check its proof. */
  public long index() {
    return index;
  }
}
