package dev.writ.domain.body;

import dev.writ.domain.budget.Budget;
import dev.writ.domain.budget.Period;
import org.jspecify.annotations.Nullable;

/** The {@code content} of {@code budget.changed}. No limit means that the budget was removed. */
public record BudgetContent(@Nullable String agent, Period period, @Nullable Budget limit) {}
