package dev.writ.run.lifecycle;

import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import java.util.UUID;
import org.hibernate.annotations.Immutable;
import org.jspecify.annotations.Nullable;

/** For finding runs. A run is written only with its records, by {@link RunTable}. */
@Entity
@Immutable
@Table(name = "run")
public class RunRow {
  @Id UUID ref;
  String tenant;

  @Column(name = "id")
  String runId;

  @Nullable UUID parent;
  @Nullable String workflow;
  @Nullable String variant;
  @Nullable String outcome;
  Instant openedAt;
  long recordIndex;
}
