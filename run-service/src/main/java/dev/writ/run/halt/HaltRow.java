package dev.writ.run.halt;

import dev.writ.domain.json.Choices;
import dev.writ.domain.run.HaltScope;
import dev.writ.evidence.record.Link;
import dev.writ.evidence.tree.Hash;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import java.util.UUID;
import org.hibernate.annotations.Immutable;
import org.jspecify.annotations.Nullable;

/** For reading. A halt is written only in the transaction of its record, by {@link Halts}. */
@Entity
@Immutable
@Table(name = "halt")
public class HaltRow {
  @Id String id;
  String tenant;
  String scope;
  String target;
  @Nullable UUID run;
  String reason;
  String haltedBy;
  Instant haltedAt;
  long recordIndex;
  byte[] recordHash;
  @Nullable String liftedBy;
  @Nullable Instant liftedAt;

  Halt toHalt() {
    return new Halt(
        id,
        Choices.parse("scope", scope, HaltScope.class),
        target,
        run,
        reason,
        haltedBy,
        haltedAt,
        new Link(recordIndex, Hash.of(recordHash)),
        liftedBy,
        liftedAt);
  }
}
