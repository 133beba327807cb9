package dev.writ.identity.key;

import dev.writ.domain.problem.Names;
import io.quarkus.hibernate.orm.panache.PanacheRepositoryBase;
import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import java.util.List;
import java.util.Optional;

/** Reads keys as they are committed now. */
@Singleton
@Transactional
public class KeyRepository implements PanacheRepositoryBase<KeyRow, String> {
  public Optional<ApiKey> byId(String id) {
    return Names.isStorable(id) ? findByIdOptional(id).map(KeyRow::toKey) : Optional.empty();
  }

  /** A tenant's keys in the order of issue, from the one recorded at {@code firstRecord}. */
  public List<ApiKey> page(String tenant, long firstRecord, int size) {
    return find("tenant = ?1 and recordIndex >= ?2 order by recordIndex", tenant, firstRecord)
        .range(0, size - 1)
        .list()
        .stream()
        .map(KeyRow::toKey)
        .toList();
  }
}
