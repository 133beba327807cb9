package dev.writ.cli.budget;

import dev.writ.cli.command.Amounts;
import dev.writ.cli.command.Choices;
import dev.writ.cli.command.Exit;
import dev.writ.cli.command.Failure;
import dev.writ.cli.command.ServerCommand;
import dev.writ.cli.shell.Style;
import dev.writ.cli.shell.Table;
import dev.writ.cli.shell.Terminal;
import dev.writ.cli.shell.Text;
import dev.writ.client.Budget;
import dev.writ.client.BudgetEntry;
import dev.writ.client.BudgetPeriod;
import dev.writ.client.BudgetScope;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code writ budgets}. */
@Command(
    name = "budgets",
    description = "Limit what an agent or the tenant spends in a day or a month.",
    subcommands = {
      BudgetsCommand.ListAll.class,
      BudgetsCommand.SetOne.class,
      BudgetsCommand.Remove.class
    })
public final class BudgetsCommand {

  @Command(name = "list", description = "List the budgets, and how much of each is used.")
  static final class ListAll extends ServerCommand {
    @Override
    protected Exit run() {
      List<BudgetEntry> budgets = client().budgets().list();
      if (json()) {
        printJsonList("budgets", budgets);
      } else if (budgets.isEmpty()) {
        terminal().note("No budget is set. See 'writ help budgets set'.");
      } else {
        print(terminal(), budgets);
      }
      return Exit.YES;
    }
  }

  @Command(
      name = "set",
      description = {
        "Set a budget.",
        "It replaces every limit for that agent and period. What the period has used still counts."
      },
      footer = {"", "Example:", "  writ budgets set --agent support-bot --period day --cost 25EUR"})
  static final class SetOne extends ServerCommand {
    @Mixin Which which;

    @Option(names = "--cost", paramLabel = "MONEY", description = "Such as 25EUR or 0.50USD.")
    @Nullable String cost;

    @Option(names = "--tokens", paramLabel = "N", description = "The most tokens.")
    @Nullable Long tokens;

    @Option(names = "--steps", paramLabel = "N", description = "The most allowed actions.")
    @Nullable Long steps;

    @Override
    protected Exit run() {
      Budget limit =
          new Budget(
              Optional.ofNullable(cost).map(text -> Amounts.money("--cost", text)),
              Optional.ofNullable(tokens),
              Optional.ofNullable(steps));
      if (limit.equals(Budget.UNLIMITED)) {
        throw Failure.usage("a budget needs --cost, --tokens or --steps");
      }
      BudgetEntry budget = client().budgets().set(which.scope(), limit);
      if (json()) {
        terminal().json(budget.json());
      } else {
        terminal().print("Set ", which.name(), ".");
        print(terminal(), List.of(budget));
      }
      return Exit.YES;
    }
  }

  @Command(name = "remove", description = "Remove a budget.")
  static final class Remove extends ServerCommand {
    @Mixin Which which;

    @Override
    protected Exit run() {
      client().budgets().remove(which.scope());
      if (json()) {
        terminal().json(jsonObject().put("removed", true));
      } else {
        terminal().print("Removed ", which.name(), ".");
      }
      return Exit.YES;
    }
  }

  /** The options that name one budget. */
  static final class Which {
    @Option(
        names = "--agent",
        paramLabel = "ID",
        description = "The agent's subject.id. Without it, the budget is the whole tenant's.")
    @Nullable String agent;

    @Option(
        names = "--period",
        paramLabel = "PERIOD",
        required = true,
        description = "day or month, in UTC.")
    String period;

    BudgetScope scope() {
      return agent == null ? BudgetScope.tenant(period()) : BudgetScope.agent(agent, period());
    }

    String name() {
      return "the %s budget of %s"
          .formatted(
              period() == BudgetPeriod.DAY ? "daily" : "monthly",
              agent == null ? "the whole tenant" : "agent " + agent);
    }

    private BudgetPeriod period() {
      return Choices.parse("--period", period, BudgetPeriod.class);
    }
  }

  private static void print(Terminal terminal, List<BudgetEntry> budgets) {
    Table table = Table.headed("FOR", "PERIOD", "SINCE", "USED");
    for (BudgetEntry budget : budgets) {
      String used = Spending.of(budget.used(), budget.limit());
      table.row(
          budget.agent().map(id -> "agent " + id).orElse("the tenant"),
          budget.period(),
          Text.time(budget.since()),
          Spending.usedUp(budget.used(), budget.limit())
              ? Style.BAD.of(used + " (used up: checks are denied)")
              : used);
    }
    table.print(terminal);
  }
}
