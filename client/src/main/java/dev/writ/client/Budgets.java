package dev.writ.client;

import java.util.List;

/**
 * The budgets over a day or a month. Changing one needs the role {@code policy-author}. A run's own
 * budget is {@linkplain RunRequest#budget set when it is opened}.
 */
public final class Budgets {
  private static final String PATH = "/v1/budgets";

  private final Transport transport;

  Budgets(Transport transport) {
    this.transport = transport;
  }

  /** Sets a budget, in place of any that the scope had. What was spent before still counts. */
  public BudgetEntry set(BudgetScope scope, Budget limit) {
    byte[] body = scope.members.with("limit", limit.members()).json();
    return new BudgetEntry(transport.document(transport.put(PATH, body)));
  }

  /** Removes the scope's budget. */
  public void remove(BudgetScope scope) {
    transport.send(transport.request(PATH + scope.members.queryString()).DELETE());
  }

  /** Every budget. */
  public List<BudgetEntry> list() {
    return transport.document(transport.request(PATH)).documents("budgets", BudgetEntry::new);
  }
}
