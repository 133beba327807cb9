package dev.writ.policy.engine;

import dev.writ.policy.bundle.Bundle;
import java.io.IOException;

/** Evaluates policies. Thread-safe; the policies that it has loaded share nothing. */
public interface PolicyEngine extends AutoCloseable {
  /**
   * Returns once the policy can answer. The bundle must have passed the compiler, which alone keeps
   * out the built-ins that reach the network. The engine keeps no reference to it.
   */
  LoadedPolicy load(Bundle bundle) throws IOException;

  /** Closes every policy that is still loaded. */
  @Override
  void close();
}
