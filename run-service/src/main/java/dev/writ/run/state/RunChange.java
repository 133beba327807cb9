package dev.writ.run.state;

import dev.writ.domain.decision.Receipt;
import dev.writ.domain.json.Json;
import dev.writ.ledger.append.BatchLookup;
import dev.writ.ledger.append.LogTransaction;
import dev.writ.ledger.append.StateChange;
import dev.writ.ledger.append.TableBuffer;
import dev.writ.ledger.sql.Sql;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;

/** Stores a run's next version with a record, provided that no other record came between. */
public record RunChange(Run next) implements StateChange {
  @Override
  public void announce(LogTransaction transaction) {
    rows(transaction).versions.announce(next.key().id());
  }

  @Override
  public boolean holds(LogTransaction transaction) {
    return rows(transaction).versions.get(next.key().id()).orElse(0L) == next.version() - 1;
  }

  @Override
  public void apply(LogTransaction transaction, Receipt record) {
    Rows rows = rows(transaction);
    rows.versions.put(next.key().id(), next.version());
    rows.changed.put(next.ref(), next);
    rows.firstRecords.putIfAbsent(next.ref(), record.index());
  }

  private Rows rows(LogTransaction transaction) {
    return transaction.buffer(Rows.class, sql -> new Rows(sql, next.key().tenant()));
  }

  private static final class Rows implements TableBuffer {
    private final Sql sql;
    private final String tenant;
    private final BatchLookup<String, Long> versions;
    private final Map<UUID, Run> changed = new HashMap<>();
    private final Map<UUID, Long> firstRecords = new HashMap<>();

    Rows(Sql sql, String tenant) {
      this.sql = sql;
      this.tenant = tenant;
      this.versions =
          new BatchLookup<>(
              ids ->
                  sql.list(
                      """
                      select wanted.id, run.version from unnest(?::text[]) as wanted (id)
                      cross join lateral (select version from run
                                          where tenant = ? and id = wanted.id limit 1) as run
                      """,
                      row -> Map.entry(row.getString(1), row.getLong(2)),
                      ids.toArray(String[]::new),
                      tenant));
    }

    @Override
    public void flush() {
      Collection<Run> runs = changed.values();
      sql.update(
          """
          insert into run (tenant, id, ref, owner, version, facts, record_index)
          select ?, * from unnest(?::text[], ?::uuid[], ?::uuid[], ?::bigint[], ?::bytea[], ?::bigint[])
          on conflict (ref) do update set version = excluded.version, facts = excluded.facts
          """,
          tenant,
          Sql.column(runs, String[]::new, run -> run.key().id()),
          Sql.column(runs, UUID[]::new, Run::ref),
          Sql.column(runs, UUID[]::new, Run::owner),
          Sql.column(runs, Long[]::new, Run::version),
          Sql.column(runs, byte[][]::new, run -> Json.bytes(run.facts())),
          Sql.column(runs, Long[]::new, run -> firstRecords.get(run.ref())));
    }
  }
}
