package dev.writ.ledger.admission;

import dev.writ.domain.problem.ProblemCode;
import java.util.HashSet;
import java.util.Set;

/** Bounds how many long jobs of one kind are in progress, for each tenant and for the server. */
public final class Slots {
  private final String jobs;
  private final int perTenant;
  private final int perServer;
  private final Set<Slot> taken = new HashSet<>();

  /** {@code jobs} names them in a refusal, in the plural. */
  public Slots(String jobs, int perTenant, int perServer) {
    this.jobs = jobs;
    this.perTenant = perTenant;
    this.perServer = perServer;
  }

  /** Takes a slot, or refuses at once as overloaded. */
  public synchronized Slot take(String tenant) {
    refuseAt(perTenant, taken.stream().filter(s -> s.tenant.equals(tenant)).count(), "this tenant");
    refuseAt(perServer, taken.size(), "the server");
    Slot slot = new Slot(tenant);
    taken.add(slot);
    return slot;
  }

  private void refuseAt(int limit, long count, String who) {
    if (count >= limit) {
      throw ProblemCode.OVERLOADED.because(
          "%s has %d %s in progress, which is the limit; try again when one has ended"
              .formatted(who, limit, jobs));
    }
  }

  /** One job's place. Closing it again does nothing. */
  public final class Slot implements AutoCloseable {
    private final String tenant;

    private Slot(String tenant) {
      this.tenant = tenant;
    }

    @Override
    public void close() {
      synchronized (Slots.this) {
        taken.remove(this);
      }
    }
  }
}
