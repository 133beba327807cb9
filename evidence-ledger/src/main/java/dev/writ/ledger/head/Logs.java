package dev.writ.ledger.head;

import static java.util.Objects.requireNonNullElse;

import dev.writ.domain.problem.ProblemCode;
import dev.writ.ledger.key.MasterKey;
import dev.writ.ledger.sql.Database;
import dev.writ.ledger.sql.Sql;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;

/** Finds each tenant's log. */
@Singleton
public final class Logs {
  private final Database database;
  private final MasterKey master;
  private final ConcurrentMap<String, Log> byTenant = new ConcurrentHashMap<>();

  public Logs(Database database, MasterKey master) {
    this.database = database;
    this.master = master;
  }

  /** Asks the database only the first time. */
  public Log of(String tenant) {
    Log known = byTenant.get(tenant);
    if (known != null) {
      return known;
    }
    Log loaded = database.with(sql -> load(sql, tenant));
    return requireNonNullElse(byTenant.putIfAbsent(tenant, loaded), loaded);
  }

  /** The head as committed now, by whichever replica. */
  public SignedHead current(Log log) {
    return database.with(log::read);
  }

  /** Every tenant that has a log. */
  public List<String> tenants() {
    return database.with(
        sql -> sql.list("select tenant from log order by id", r -> r.getString(1)));
  }

  /** Starts a log, whose head the same transaction must write. Empty if the tenant has one. */
  public Optional<Log> insert(Sql sql, String tenant) {
    String origin = "writ/" + UUID.randomUUID().toString().replace("-", "");
    return sql.first(
        """
        insert into log (tenant, origin, size, frontier, last_hash, control_index, control_hash,
                         time_ns, mac)
        values (?, ?, 0, '', '', 0, '', 0, '')
        on conflict (tenant) do nothing
        returning id
        """,
        row -> new Log(row.getInt(1), tenant, origin, master),
        tenant,
        origin);
  }

  private Log load(Sql sql, String tenant) {
    Log log =
        sql.first(
                "select id, origin from log where tenant = ?",
                row -> new Log(row.getInt(1), tenant, row.getString(2), master),
                tenant)
            .orElseThrow(() -> ProblemCode.NOT_FOUND.because("this tenant has no log"));
    log.read(sql);
    return log;
  }
}
