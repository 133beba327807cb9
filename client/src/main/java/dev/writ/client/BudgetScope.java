package dev.writ.client;

/** Whose spending a budget limits, and over what period. Each scope has at most one budget. */
public final class BudgetScope {
  final Members members;

  private BudgetScope(Members members) {
    this.members = members;
  }

  /** Everything that the tenant spends. */
  public static BudgetScope tenant(BudgetPeriod period) {
    return new BudgetScope(Members.NONE.with("period", period));
  }

  /** What is spent by the checks with this {@code subject.id}. */
  public static BudgetScope agent(String id, BudgetPeriod period) {
    return new BudgetScope(Members.NONE.with("agent", id).with("period", period));
  }
}
