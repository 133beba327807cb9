package dev.writ.client;

import java.util.Map;

/**
 * What a check sets aside for its action, until the action's result settles it. Each method gives a
 * changed copy.
 */
public final class Reservation {
  /** What to start from: {@code Reservation.NOTHING.withTokens(4000)}. */
  public static final Reservation NOTHING = new Reservation(Members.NONE);

  private final Members members;

  private Reservation(Members members) {
    this.members = members;
  }

  public Reservation withCost(Money cost) {
    return new Reservation(members.with("cost", cost.members()));
  }

  public Reservation withTokens(long tokens) {
    return new Reservation(members.with("tokens", tokens));
  }

  /** For a queued action, which is charged only once its {@link Event#dispatch} is reported. */
  public Reservation deferred() {
    return new Reservation(members.with("deferred", true));
  }

  Map<String, Object> members() {
    return members.values();
  }
}
