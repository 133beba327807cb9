package dev.writ.evidence.verify;

/** Hears how far a verification has come. */
public interface Progress {
  Progress NONE = (done, total) -> {};

  /** Both are unpacked bytes. {@code done} never falls and never passes {@code total}. */
  void advanced(long done, long total);
}
