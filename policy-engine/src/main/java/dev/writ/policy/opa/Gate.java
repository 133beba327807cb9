package dev.writ.policy.opa;

import java.util.concurrent.Phaser;
import java.util.concurrent.atomic.AtomicBoolean;

/** Lets work in until it is closed, and lets closing wait for the work that is inside. */
final class Gate {
  /** The open gate is itself a party. The phaser terminates when its last party has left. */
  private final Phaser inside = new Phaser(1);

  private final AtomicBoolean closed = new AtomicBoolean();

  /** After true, the caller must {@link #leave}. */
  boolean enter() {
    return !closed.get() && inside.register() >= 0;
  }

  void leave() {
    inside.arriveAndDeregister();
  }

  void closeAndDrain() {
    if (!closed.getAndSet(true)) {
      leave();
    }
    inside.awaitAdvance(0);
  }
}
