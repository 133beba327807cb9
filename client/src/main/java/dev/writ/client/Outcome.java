package dev.writ.client;

/** How a run ended. */
public enum Outcome {
  SUCCESS,
  FAILURE,
  CANCELLED,
  /** Overdue or idle. Only Writ closes a run so. */
  ABANDONED
}
