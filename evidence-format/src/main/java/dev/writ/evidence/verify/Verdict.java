package dev.writ.evidence.verify;

/** The ways in which an export can fail. */
public enum Verdict {
  /** Something was changed, added or moved, or the signed records break the format's rules. */
  ALTERED,
  /** Something was dropped or cut off. */
  INCOMPLETE,
  /** None of the trusted keys signed it. */
  UNKNOWN_KEY
}
