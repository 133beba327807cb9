package dev.writ.ledger.append;

import dev.writ.domain.time.Timestamps;
import dev.writ.evidence.export.RunHead;
import dev.writ.evidence.record.Link;
import dev.writ.evidence.tree.Hash;
import dev.writ.ledger.sql.Sql;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/** The ends of the runs' chains, read from the records themselves. */
final class RunChains {
  /** A chain's last record, and its time. */
  record End(RunHead head, Instant time) {}

  private static final String SELECT =
      """
      select wanted.run, last.*
      from unnest(?::uuid[]) as wanted (run)
      cross join lateral (select run_seq, index, hash, time_ns from record
                          where log = ? and run = wanted.run
                          order by index desc limit 1) as last
      """;

  private final BatchLookup<UUID, End> ends;

  RunChains(Sql sql, int log) {
    ends =
        new BatchLookup<>(
            runs -> sql.list(SELECT, RunChains::read, runs.toArray(UUID[]::new), log));
  }

  void announce(UUID run) {
    ends.announce(run);
  }

  Optional<End> end(UUID run) {
    return ends.get(run);
  }

  void advance(RunHead head, Instant time) {
    ends.put(head.ref(), new End(head, time));
  }

  private static Map.Entry<UUID, End> read(ResultSet row) throws SQLException {
    UUID run = row.getObject("run", UUID.class);
    Link last = new Link(row.getLong("index"), Hash.of(row.getBytes("hash")));
    RunHead head = new RunHead(run, row.getLong("run_seq") + 1, last);
    return Map.entry(run, new End(head, Timestamps.ofNanos(row.getLong("time_ns"))));
  }
}
