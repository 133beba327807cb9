package dev.writ.run.state;

import dev.writ.domain.caller.Caller;
import dev.writ.domain.json.Choices;
import dev.writ.domain.json.Json;
import dev.writ.domain.problem.Names;
import dev.writ.domain.run.Outcome;
import dev.writ.domain.run.RunFacts;
import dev.writ.domain.run.RunOpening;
import dev.writ.evidence.record.Link;
import dev.writ.evidence.tree.Hash;
import dev.writ.ledger.sql.Sql;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.UUID;

/** A run together with its family. */
public record Standing(Run run, Family family) {
  /** A run that the caller's next record will open, by using its id. */
  public static Standing unopened(String id, Caller caller, Instant now) {
    Run run = Run.root(RunOpening.bare(id), caller, now);
    return new Standing(run, Family.of(run));
  }

  public boolean isStored() {
    return family.version() > 0;
  }

  public RunFacts facts() {
    return family.facts().seenFrom(run.id());
  }

  static List<Standing> read(Sql sql, String tenant, Collection<String> ids) {
    return sql.list(
        """
        select run.*, family.* from unnest(?::text[]) as wanted (id)
        cross join lateral (select * from run where tenant = ? and id = wanted.id limit 1) as run
        cross join lateral (select * from run_family where root = run.root limit 1) as family
        """,
        Standing::read,
        ids.stream().filter(Names::isStorable).toArray(String[]::new),
        tenant);
  }

  private static Standing read(ResultSet row) throws SQLException {
    String outcome = row.getString("outcome");
    Run run =
        new Run(
            row.getObject("ref", UUID.class),
            row.getString("root_id"),
            row.getObject("parent", UUID.class),
            List.of((UUID[]) row.getArray("lineage").getArray()),
            row.getObject("owner", UUID.class),
            row.getString("owner_name"),
            Json.stored(row.getBytes("opening"), RunOpening.class),
            Sql.time(row, "opened_at"),
            outcome == null
                ? null
                : new Run.Seal(
                    Choices.parse("outcome", outcome, Outcome.class),
                    Sql.time(row, "closed_at"),
                    new Link(row.getLong("seal_index"), Hash.of(row.getBytes("seal_hash")))));
    return new Standing(
        run,
        new Family(
            run.root(),
            row.getLong("version"),
            row.getInt("size"),
            row.getString("agent"),
            Json.stored(row.getBytes("facts"), RunFacts.class)));
  }
}
