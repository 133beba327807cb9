package dev.writ.client;

/** The stretch of the calendar, in UTC, after which a budget starts again. */
public enum BudgetPeriod {
  DAY,
  MONTH
}
