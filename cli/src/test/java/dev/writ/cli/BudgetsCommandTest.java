package dev.writ.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.writ.cli.StandIn.Run;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BudgetsCommandTest {
  private static final String CHECK = "check --agent a --action b --resource c:d";

  @AutoClose private final StandIn server = new StandIn();

  @Test
  void aBudgetIsShownAgainstWhatIsUsed() {
    server.answerInTurn(
        """
        {'agent':'bot','period':'day','since':'2026-03-10T00:00:00Z',
         'limit':{'cost':{'amount':2.5,'currency':'EUR'}},'used':{'steps':3,'cost':{'EUR':2.5}}}
        """);

    Run run = server.writ("budgets set --agent bot --period day --cost", "2.50 eur");

    assertThat(server.last().line()).isEqualTo("PUT /v1/budgets");
    assertThat(server.last().text().replace('"', '\''))
        .isEqualTo(
            "{'agent':'bot','period':'day','limit':{'cost':{'amount':2.5,'currency':'EUR'}}}");
    assertThat(run.out()).contains("2.50 of 2.50 EUR, 3 steps (used up");
  }

  @Test
  void removingNamesWhoseBudgetItWas() {
    server.answer(exchange -> exchange.sendResponseHeaders(204, -1));

    assertThat(server.writ("budgets remove --period month").out())
        .isEqualTo("Removed the monthly budget of the whole tenant.\n");
    assertThat(server.last().line()).isEqualTo("DELETE /v1/budgets?period=month");
  }

  @ParameterizedTest
  @ValueSource(strings = {"2.50", "1,500EUR", "EUR", "-1EUR", "1e3EUR"})
  void unclearMoneyIsRefused(String money) {
    assertThat(server.writ("budgets set --period day --cost", money).err())
        .contains("--cost takes an amount and its currency");
    assertThat(server.requests).isEmpty();
  }

  @Test
  void aCheckCanReserve() {
    server.answerInTurn("{'decision':true}");

    server.writ(CHECK + " --reserve-cost 0.05EUR --reserve-tokens 4000");

    assertThat(server.last().text().replace('"', '\''))
        .contains("'reserve':{'cost':{'amount':0.05,'currency':'EUR'},'tokens':4000}");
    assertThat(server.writ(CHECK + " --reserve-tokens 1 --context reserve={}").err())
        .contains("'reserve' is given twice");
  }
}
