package dev.writ.identity.key;

import dev.writ.domain.decision.Receipt;

/** A new key, at the only moment when its secret is known. */
public record IssuedKey(ApiKey key, KeySecret secret, Receipt evidence) {}
