package dev.writ.run.action;

import dev.writ.domain.run.HaltScope;
import dev.writ.ledger.sql.Database;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Lists the allowed actions that a halt came too late for. */
@Singleton
public final class OpenActions {
  private static final int LISTED = 100;

  /** An open action as the API shows it. */
  public record OpenActionView(
      long decision,
      Instant allowedAt,
      String runId,
      @Nullable String agent,
      String caller,
      String action,
      boolean dispatched) {}

  /** The newest of them, and how many there are. */
  public record Listing(List<OpenActionView> newest, long count) {}

  private final Database database;

  OpenActions(Database database) {
    this.database = database;
  }

  /** {@code target} is a name, or for a run its ref. */
  public Listing covered(String tenant, HaltScope scope, String target) {
    String condition =
        switch (scope) {
          case TENANT -> "? = ''";
          case AGENT -> "agent = ?";
          case CALLER -> "caller = ?";
          case ACTION -> "action = ?";
          // No check is bound to a deployment.
          case DEPLOYMENT -> "? = '' and false";
          case RUN ->
              """
              run = any (array(select member.ref from run halted join run member using (root)
                               where halted.ref = ?::uuid
                                 and halted.ref = any (member.lineage || member.ref)))
              """;
        };
    String covered = "from open_action where tenant = ? and " + condition;
    String value = scope == HaltScope.ACTION ? OpenAction.storedName(target) : target;
    return database.with(
        sql ->
            new Listing(
                sql.list(
                    "select *, (select id from run where ref = open_action.run) as run_id "
                        + covered
                        + " order by record_index desc limit "
                        + LISTED,
                    row -> view(OpenAction.read(row), row.getString("run_id")),
                    tenant,
                    value),
                sql.first("select count(*) " + covered, row -> row.getLong(1), tenant, value)
                    .orElseThrow()));
  }

  private static OpenActionView view(OpenAction open, String runId) {
    return new OpenActionView(
        open.decision().index(),
        open.allowedAt(),
        runId,
        open.agent(),
        open.caller(),
        open.action(),
        !open.reservation().deferred());
  }
}
