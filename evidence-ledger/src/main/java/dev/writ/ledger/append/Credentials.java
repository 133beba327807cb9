package dev.writ.ledger.append;

import dev.writ.domain.caller.Caller;
import dev.writ.ledger.sql.Sql;
import java.time.Instant;

/**
 * Says whether a caller's key is still good. A request is authenticated when its headers arrive,
 * and may reach the log minutes later; a revocation in between must stop it.
 */
public interface Credentials {
  /** Throws a {@link Problem} for a key that is revoked or has expired. */
  void requireValid(Sql sql, Caller caller, Instant now);
}
