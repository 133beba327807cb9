package dev.writ.domain.caller;

import dev.writ.domain.problem.Problem;
import dev.writ.domain.problem.ProblemCode;
import java.security.Principal;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * An authenticated caller.
 *
 * @param ref stands for the caller in record headers, which hold no names
 * @param keyId the key that it presented
 * @param boundRun the only run that this key may act in, if it is bound to one
 */
public record Caller(Identity identity, UUID ref, String keyId, @Nullable String boundRun)
    implements Principal {

  public String id() {
    return identity.id();
  }

  public String tenant() {
    return identity.tenant();
  }

  public boolean hasRole(String role) {
    return identity.roles().contains(role);
  }

  /** Refuses a key that is bound to a run when it acts in another, or in none. */
  public void requireScope(@Nullable String runId) {
    if (boundRun != null && !boundRun.equals(runId)) {
      throw ProblemCode.FORBIDDEN.because(
          "this key is bound to the run " + Problem.quote(boundRun) + " and can act only in it");
    }
  }

  @Override
  public String getName() {
    return id();
  }
}
