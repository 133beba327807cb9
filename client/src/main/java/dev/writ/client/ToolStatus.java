package dev.writ.client;

/** How a tool's call ended. */
public enum ToolStatus {
  SUCCESS,
  FAILURE,
  /** It was allowed but not carried out, so its reservation is released. */
  SKIPPED
}
