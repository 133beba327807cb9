package dev.writ.client;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/**
 * Limits on spending. What is empty is not limited, but the server wants at least one limit.
 *
 * @param steps allowed actions
 */
public record Budget(Optional<Money> cost, Optional<Long> tokens, Optional<Long> steps) {
  /** What to start from: {@code Budget.UNLIMITED.withSteps(40)}. */
  public static final Budget UNLIMITED =
      new Budget(Optional.empty(), Optional.empty(), Optional.empty());

  public Budget withCost(Money limit) {
    return new Budget(Optional.of(limit), tokens, steps);
  }

  public Budget withTokens(long limit) {
    return new Budget(cost, Optional.of(limit), steps);
  }

  public Budget withSteps(long limit) {
    return new Budget(cost, tokens, Optional.of(limit));
  }

  static Budget read(Document document, String pointer) {
    return new Budget(
        Money.find(document, pointer + "/cost"),
        document.findNumber(pointer + "/tokens"),
        document.findNumber(pointer + "/steps"));
  }

  Map<String, Object> members() {
    Map<String, Object> members = new LinkedHashMap<>();
    cost.ifPresent(limit -> members.put("cost", limit.members()));
    tokens.ifPresent(limit -> members.put("tokens", limit));
    steps.ifPresent(limit -> members.put("steps", limit));
    return members;
  }
}
