package dev.writ.ledger.export;

import dev.writ.evidence.policy.PolicyDigest;
import java.io.IOException;
import java.io.InputStream;

/** Supplies the policy versions that an export's records name. */
public interface PolicyArchive {
  /** Takes files one at a time, and leaves each stream open. */
  interface Visitor {
    void visit(String path, InputStream content) throws IOException;
  }

  /** Streams a version's files by path, and holds no connection while the visitor works. */
  void eachFile(String tenant, PolicyDigest digest, Visitor visitor) throws IOException;
}
