package dev.writ.decision.version;

import io.quarkus.hibernate.orm.panache.PanacheRepositoryBase;
import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import java.util.List;

/** Lists policy versions as they are committed now. */
@Singleton
@Transactional
public class PolicyRepository implements PanacheRepositoryBase<PolicyRow, PolicyRow.Key> {
  public List<PolicyRow> newestFirst(String tenant) {
    return list("tenant = ?1 order by recordIndex desc", tenant);
  }
}
