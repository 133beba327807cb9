package dev.writ.domain.budget;

import dev.writ.domain.decision.Reason;
import dev.writ.domain.decision.Refusal;
import dev.writ.domain.json.Members;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A budget for each day or month: the body of {@code PUT /v1/budgets}.
 *
 * @param agent null for the whole tenant
 */
public record PeriodBudget(@Nullable String agent, Period period, Budget limit) {
  public static PeriodBudget read(Members body) {
    body.only("agent", "period", "limit");
    return new PeriodBudget(
        body.findName("agent").orElse(null),
        body.findChoice("period", Period.class).orElseThrow(() -> body.missing("period")),
        Budget.read(body.object("limit")));
  }

  public Optional<Reason> refusal(Usage used, Usage wanted) {
    String whose = agent == null ? "The tenant's" : "The agent's";
    String span = period == Period.DAY ? "daily" : "monthly";
    return limit
        .shortfall(used, wanted)
        .map(why -> Refusal.BUDGET_EXCEEDED.because(whose + " " + span + " budget " + why + "."));
  }
}
