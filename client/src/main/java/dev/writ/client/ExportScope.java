package dev.writ.client;

import java.util.Map;

/** What an export holds. */
public final class ExportScope {
  private final Map<String, String> members;

  private ExportScope(Map<String, String> members) {
    this.members = members;
  }

  /** Every record. */
  public static ExportScope wholeLog() {
    return new ExportScope(Map.of());
  }

  /** The records of one run, with what is needed to verify them. */
  public static ExportScope run(String runId) {
    return new ExportScope(Map.of("run_id", runId));
  }

  byte[] body() {
    return JsonTrees.write(members);
  }
}
