package dev.writ.client;

import java.util.List;

/**
 * An amount of everything that budgets limit.
 *
 * @param steps allowed actions
 * @param cost one amount for each currency, since Writ converts nothing
 */
public record Usage(long steps, long tokens, List<Money> cost) {
  public Usage {
    cost = List.copyOf(cost);
  }

  static Usage read(Document document, String pointer) {
    return new Usage(
        document.findNumber(pointer + "/steps").orElse(0L),
        document.findNumber(pointer + "/tokens").orElse(0L),
        Money.list(document, pointer + "/cost"));
  }
}
