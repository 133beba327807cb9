package dev.writ.ledger.append;

import dev.writ.ledger.head.SignedHead;

/** What a transaction returned, with the checkpoint of exactly the head that it left. */
public record Committed<T>(T value, SignedHead head) {}
