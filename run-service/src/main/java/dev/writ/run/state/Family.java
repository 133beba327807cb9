package dev.writ.run.state;

import dev.writ.domain.run.RunFacts;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What a root run shares with its children and continuations, at one version.
 *
 * @param version 0 until the root's first record
 * @param size how many runs it has
 * @param agent the agent that was last allowed to act, whose budget pays for events of no action
 */
public record Family(UUID root, long version, int size, @Nullable String agent, RunFacts facts) {
  /** An export's header names each of its runs, and holds 65,535 bytes. */
  public static final int MAX_SIZE = 400;

  public static Family of(Run root) {
    return new Family(root.ref(), 0, 1, null, RunFacts.of(root.opening()));
  }

  /** The next version. */
  public Family with(RunFacts changed) {
    return new Family(root, version + 1, size, agent, changed);
  }

  public Family ledBy(@Nullable String acting) {
    return new Family(root, version, size, acting, facts);
  }

  public Family grown() {
    return new Family(root, version, size + 1, agent, facts);
  }
}
