package dev.writ.run.halt;

import dev.writ.domain.body.RecordTypes;
import dev.writ.domain.caller.Caller;
import dev.writ.domain.check.Check;
import dev.writ.domain.run.HaltScope;
import dev.writ.evidence.record.Link;
import dev.writ.ledger.append.ControlCache;
import dev.writ.ledger.append.Draft;
import dev.writ.ledger.append.Ledger;
import dev.writ.ledger.sql.Sql;
import dev.writ.run.state.Run;
import dev.writ.run.state.Runs;
import jakarta.inject.Singleton;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The stop button. A halt is a control record, so once it has committed no check that was evaluated
 * without it can commit on any replica. It takes the log's lock directly, ahead of the queue.
 */
@Singleton
public final class Halts {
  /** The halt, and whether this request was what imposed it. */
  record Imposed(Halt halt, boolean created) {}

  private final Ledger ledger;
  private final HaltRepository repository;
  private final Runs runs;
  private final ControlCache<String, Map<Halt.Cover, Halt>> inForce = new ControlCache<>(10_000);

  Halts(Ledger ledger, HaltRepository repository, Runs runs) {
    this.ledger = ledger;
    this.repository = repository;
    this.runs = runs;
  }

  /** A halt that covers this check, as of the given control record or later. */
  public Optional<Halt> covering(Caller caller, Check check, @Nullable Run run, long controlSeen) {
    String tenant = caller.tenant();
    Map<Halt.Cover, Halt> halts =
        inForce.get(
            tenant,
            controlSeen,
            () ->
                repository.inForce(tenant).stream()
                    .collect(Collectors.toMap(Halt::cover, halt -> halt)));
    if (halts.isEmpty()) {
      return Optional.empty();
    }
    Stream<UUID> lineage = run == null ? Stream.empty() : run.selfAndLineage().stream();
    return Stream.concat(
            Stream.of(
                new Halt.Cover(HaltScope.TENANT, ""),
                new Halt.Cover(HaltScope.CALLER, caller.id()),
                new Halt.Cover(HaltScope.AGENT, check.subjectId()),
                new Halt.Cover(HaltScope.ACTION, check.action())),
            lineage.map(ref -> new Halt.Cover(HaltScope.RUN, ref.toString())))
        .map(halts::get)
        .filter(Objects::nonNull)
        .findFirst();
  }

  Imposed impose(Caller by, HaltScope scope, String target, String reason) {
    String tenant = by.tenant();
    UUID run =
        scope == HaltScope.RUN
            ? runs.refOf(tenant, target).orElseThrow(() -> Run.notFound(target))
            : null;
    String fresh = UUID.randomUUID().toString().replace("-", "").substring(16);
    Halt.Cover cover = new Halt.Cover(scope, run == null ? target : run.toString());
    Draft draft =
        Halt.draft(RecordTypes.HALT_IMPOSED, by, fresh, cover, run == null ? null : target, reason);
    String id =
        ledger
            .transact(
                tenant,
                tx -> {
                  Optional<String> same = same(tx.sql(), tenant, scope, target);
                  if (same.isEmpty()) {
                    Link record = tx.append(draft).link();
                    insert(
                        tx.sql(),
                        tenant,
                        new Halt(
                            fresh, scope, target, run, reason, by.id(), tx.now(), record, null,
                            null));
                  }
                  return same.orElse(fresh);
                })
            .value();
    return new Imposed(repository.byId(tenant, id), id.equals(fresh));
  }

  /** Lifting twice records once. */
  Halt lift(Caller by, String id, String reason) {
    Halt halt = repository.byId(by.tenant(), id);
    Draft draft = halt.draft(RecordTypes.HALT_LIFTED, by, reason).answering("halt", halt.record());
    String lift = "update halt set lifted_by = ?, lifted_at = ? where id = ? and lifted_at is null";
    ledger.transact(
        by.tenant(),
        tx ->
            tx.sql().update(lift, by.id(), tx.now(), id) == 0
                ? Optional.empty()
                : Optional.of(tx.append(draft)));
    return repository.byId(by.tenant(), id);
  }

  private static Optional<String> same(Sql sql, String tenant, HaltScope scope, String target) {
    return sql.first(
        "select id from halt where tenant = ? and scope = ? and target = ? and lifted_at is null",
        row -> row.getString(1),
        tenant,
        scope.json(),
        target);
  }

  private static void insert(Sql sql, String tenant, Halt halt) {
    sql.update(
        """
        insert into halt (id, tenant, scope, target, run, reason, halted_by, halted_at,
                          record_index, record_hash)
        values (?, ?, ?, ?, ?::uuid, ?, ?, ?, ?, ?)
        """,
        halt.id(),
        tenant,
        halt.scope().json(),
        halt.target(),
        halt.run(),
        halt.reason(),
        halt.haltedBy(),
        halt.haltedAt(),
        halt.record().index(),
        halt.record().hash().bytes());
  }
}
