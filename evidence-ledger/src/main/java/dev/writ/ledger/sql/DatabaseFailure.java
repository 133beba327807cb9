package dev.writ.ledger.sql;

import java.sql.SQLException;
import java.util.List;

/** An {@link SQLException}, unchecked. */
public final class DatabaseFailure extends RuntimeException {
  /** Connection, read-only, rollback, resources, lock, operator and system errors. */
  private static final List<String> OUTAGES =
      List.of("08", "25", "28", "40", "53", "55", "57", "58");

  DatabaseFailure(SQLException cause) {
    super(cause.getMessage(), cause);
  }

  /** Whether the cause is the state of the database, and not the statement or its values. */
  public static boolean isOutage(Throwable failure) {
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof SQLException sql) {
        // The pool reports that it has no connection to give without a state.
        String state = sql.getSQLState();
        return state == null || OUTAGES.stream().anyMatch(state::startsWith);
      }
    }
    return false;
  }
}
