package dev.writ.run.state;

import dev.writ.domain.caller.Caller;
import dev.writ.domain.run.RunFacts;
import dev.writ.domain.run.RunOpening;
import java.util.UUID;

/**
 * A run at one version. Version 0 is a run that its first record has yet to open.
 *
 * @param ref stands for the run in record headers
 * @param owner the ref of the caller that opened it
 */
public record Run(RunKey key, UUID ref, UUID owner, long version, RunFacts facts) {
  static Run unopened(RunKey key, Caller owner) {
    return new Run(key, UUID.randomUUID(), owner.ref(), 0, RunFacts.of(RunOpening.bare(key.id())));
  }

  public boolean belongsTo(Caller caller) {
    return owner.equals(caller.ref());
  }

  /** The version after this one. */
  public Run next(RunFacts changed) {
    return new Run(key, ref, owner, version + 1, changed);
  }
}
