package dev.writ.run.halt;

import dev.writ.domain.problem.Names;
import dev.writ.domain.problem.Problem;
import dev.writ.domain.problem.ProblemCode;
import io.quarkus.hibernate.orm.panache.PanacheRepositoryBase;
import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import java.util.List;
import java.util.Optional;

/** Reads halts as they are committed now. */
@Singleton
@Transactional
public class HaltRepository implements PanacheRepositoryBase<HaltRow, String> {
  public Halt byId(String tenant, String id) {
    return (Names.isStorable(id) ? findByIdOptional(id) : Optional.<HaltRow>empty())
        .filter(row -> row.tenant.equals(tenant))
        .map(HaltRow::toHalt)
        .orElseThrow(() -> ProblemCode.NOT_FOUND.because("there is no halt " + Problem.quote(id)));
  }

  public List<Halt> inForce(String tenant) {
    return list("tenant = ?1 and liftedAt is null order by recordIndex", tenant).stream()
        .map(HaltRow::toHalt)
        .toList();
  }
}
