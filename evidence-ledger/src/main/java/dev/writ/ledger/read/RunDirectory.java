package dev.writ.ledger.read;

import java.util.Optional;
import java.util.UUID;

/** Turns the ids that callers give their runs into the references that headers hold. */
public interface RunDirectory {
  Optional<UUID> refOf(String tenant, String runId);
}
