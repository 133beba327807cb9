package dev.writ.run.state;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.writ.domain.caller.Caller;
import dev.writ.domain.json.Json;
import dev.writ.domain.problem.Names;
import dev.writ.domain.run.RunFacts;
import dev.writ.ledger.read.RunDirectory;
import dev.writ.ledger.sql.Database;
import jakarta.inject.Singleton;
import java.util.Optional;
import java.util.UUID;

/**
 * The runs as this replica last saw them. What it remembers may be behind another replica; a {@link
 * RunChange} built on that does not commit, and the run is then forgotten and read again.
 */
@Singleton
public final class Runs implements RunDirectory {
  private static final int REMEMBERED_NAMES = 100_000;

  private final Database database;
  private final Cache<RunKey, Run> remembered =
      Caffeine.newBuilder()
          .maximumWeight(REMEMBERED_NAMES)
          .weigher((RunKey key, Run run) -> 5 + run.facts().names())
          .build();

  Runs(Database database) {
    this.database = database;
  }

  /** The run, or one that the caller's next record will open. */
  public Run findOrDraft(RunKey key, Caller caller) {
    return Optional.ofNullable(remembered.getIfPresent(key))
        .or(() -> read(key))
        .orElseGet(() -> Run.unopened(key, caller));
  }

  public void remember(Run committed) {
    remembered.put(committed.key(), committed);
  }

  public void forget(RunKey key) {
    remembered.invalidate(key);
  }

  @Override
  public Optional<UUID> refOf(String tenant, String runId) {
    return Names.isStorable(runId)
        ? read(new RunKey(tenant, runId)).map(Run::ref)
        : Optional.empty();
  }

  private Optional<Run> read(RunKey key) {
    return database.with(
        sql ->
            sql.first(
                "select ref, owner, version, facts from run where tenant = ? and id = ?",
                row ->
                    new Run(
                        key,
                        row.getObject("ref", UUID.class),
                        row.getObject("owner", UUID.class),
                        row.getLong("version"),
                        Json.stored(row.getBytes("facts"), RunFacts.class)),
                key.tenant(),
                key.id()));
  }
}
