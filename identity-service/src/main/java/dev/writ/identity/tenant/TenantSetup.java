package dev.writ.identity.tenant;

import dev.writ.ledger.append.LogTransaction;

/** What another module gives a new tenant, in the transaction that creates it. */
public interface TenantSetup {
  void setUp(LogTransaction transaction, String tenant);
}
