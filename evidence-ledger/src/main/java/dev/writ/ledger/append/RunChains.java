package dev.writ.ledger.append;

import dev.writ.evidence.export.RunHead;
import dev.writ.evidence.record.Link;
import dev.writ.evidence.tree.Hash;
import dev.writ.ledger.sql.Sql;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/** The ends of the runs' chains, read from the records themselves. */
final class RunChains {
  private static final String SELECT =
      """
      select wanted.run, last.run_seq, last.index, last.hash
      from unnest(?::uuid[]) as wanted (run)
      cross join lateral (select run_seq, index, hash from record
                          where log = ? and run = wanted.run
                          order by index desc limit 1) as last
      """;

  private final BatchLookup<UUID, RunHead> heads;

  RunChains(Sql sql, int log) {
    heads =
        new BatchLookup<>(
            runs -> sql.list(SELECT, RunChains::read, runs.toArray(UUID[]::new), log));
  }

  void announce(UUID run) {
    heads.announce(run);
  }

  Optional<RunHead> head(UUID run) {
    return heads.get(run);
  }

  void advance(RunHead head) {
    heads.put(head.ref(), head);
  }

  private static Map.Entry<UUID, RunHead> read(ResultSet row) throws SQLException {
    UUID run = row.getObject("run", UUID.class);
    Link last = new Link(row.getLong("index"), Hash.of(row.getBytes("hash")));
    return Map.entry(run, new RunHead(run, row.getLong("run_seq") + 1, last));
  }
}
