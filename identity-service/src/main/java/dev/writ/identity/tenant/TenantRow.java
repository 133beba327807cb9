package dev.writ.identity.tenant;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import org.hibernate.annotations.Immutable;

/** For reading. A tenant is written only with its log's first records, by {@link Tenants}. */
@Entity
@Immutable
@Table(name = "tenant")
public class TenantRow {
  @Id String name;
  Instant createdAt;
}
