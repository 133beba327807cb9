package dev.writ.run.report.instance;

/** The ratios that each instance adds its cases to. */
public enum Rate {
  SUCCESS,
  FIRST_ATTEMPT_SUCCESS,
  RECOVERY,
  TOOL_FAILURE,
  CONTEXT_EFFICIENCY,
  POLICY_VIOLATION,
  ACTIONS_WITH_RESULT,
  RESULTS_WITH_DECISION,
  RUNS_WITH_SEAL,
  RECORDS_WITH_BODY
}
