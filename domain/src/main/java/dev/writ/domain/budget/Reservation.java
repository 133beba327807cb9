package dev.writ.domain.budget;

import static java.util.Objects.requireNonNullElse;

import dev.writ.domain.json.Members;
import dev.writ.domain.run.RunEvent;
import org.jspecify.annotations.Nullable;

/**
 * What a check asks to have set aside for its action: {@code context.reserve}.
 *
 * @param deferred true if the runtime will say when it dispatches the action
 */
public record Reservation(@Nullable Money cost, long tokens, boolean deferred) {
  public static final Reservation NONE = new Reservation(null, 0, false);

  public static Reservation read(Members reserve) {
    reserve.only("cost", "tokens", "deferred");
    return new Reservation(
        reserve.findObject("cost").map(Money::read).orElse(null),
        reserve.findWhole("tokens", 0, Usage.MAX_TOKENS).orElse(0L),
        reserve.findBoolean("deferred").orElse(false));
  }

  public Usage usage() {
    return Usage.of(tokens, cost);
  }

  /** What an allow takes from a budget: the reservation and the step itself. */
  public Usage withStep() {
    return usage().plus(Usage.ONE_STEP);
  }

  /** What a tool's result is charged. A reservation stands in for what is not reported. */
  public Usage settle(RunEvent result) {
    if (result.status() == RunEvent.Status.SKIPPED) {
      return result.usage();
    }
    return Usage.of(
        requireNonNullElse(result.tokens(), tokens), result.cost() == null ? cost : result.cost());
  }
}
