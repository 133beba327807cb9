package dev.writ.decision.version;

import dev.writ.evidence.policy.PolicyDigest;
import org.jspecify.annotations.Nullable;

/** A bundle that is ready to be stored, so that nothing is packed under the log's lock. */
@SuppressWarnings("ArrayRecordComponent") // never compared, never shared
record PolicyVersion(PolicyDigest digest, byte[] archive, @Nullable Integer testsPassed) {}
