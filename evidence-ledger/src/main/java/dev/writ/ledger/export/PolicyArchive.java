package dev.writ.ledger.export;

import dev.writ.evidence.policy.PolicyDigest;
import java.util.Map;

/** Supplies the policy versions that an export's records name. */
public interface PolicyArchive {
  Map<String, byte[]> files(String tenant, PolicyDigest digest);
}
