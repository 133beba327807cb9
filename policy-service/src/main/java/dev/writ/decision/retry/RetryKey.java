package dev.writ.decision.retry;

import dev.writ.evidence.tree.Hash;

/**
 * An {@code Idempotency-Key} as it applies to one check. Both digests are keyed, so the table shows
 * neither the caller's key nor anything that confirms a guess about the request.
 *
 * @param item the check's place in its batch
 */
public record RetryKey(String tenant, Hash key, Hash request, int item) {
  public RetryKey forItem(int place) {
    return new RetryKey(tenant, key, request, place);
  }
}
