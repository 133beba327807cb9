package dev.writ.cli.report;

import dev.writ.cli.shell.Table;
import dev.writ.cli.shell.Terminal;
import dev.writ.cli.shell.Text;
import dev.writ.client.Consumption;
import dev.writ.client.Money;
import dev.writ.client.ReportRow;
import dev.writ.client.ReportRow.Rate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A line for each row of a report, with the few figures that fit across a terminal. */
final class Overview {
  private static final int NAME_LENGTH = 24;

  private Overview() {}

  static void print(Terminal terminal, List<ReportRow> rows) {
    boolean periods = rows.stream().anyMatch(row -> row.periodStart().isPresent());
    List<String> headings = new ArrayList<>(List.of("WORKFLOW", "VARIANT"));
    if (periods) {
      headings.add("FROM");
    }
    int names = headings.size();
    headings.addAll(List.of("DONE", "SUCCESS", "P50 TIME", "COST/SUCCESS"));
    Table table = Table.headed(headings.toArray(String[]::new)).numbersFrom(names);
    for (ReportRow row : rows) {
      List<Object> cells = new ArrayList<>(List.of(name(row.workflow()), name(row.variant())));
      if (periods) {
        cells.add(name(row.periodStart()));
      }
      cells.add(Figures.count(row.instances() - row.openInstances()));
      cells.add(Figures.percent(row.rate(Rate.SUCCESS_RATE).value()));
      cells.add(Figures.time(row.timeToSuccessMillis().p50()));
      cells.add(
          row.cost().perSuccess().map(Figures::money).orElse(Figures.UNKNOWN)
              + (partial(row.cost()) ? "*" : ""));
      table.row(cells.toArray());
    }
    table.print(terminal);
    if (rows.stream().anyMatch(row -> partial(row.cost()))) {
      terminal.print("* From only the instances whose cost is known.");
    }
  }

  private static boolean partial(Consumption<List<Money>> cost) {
    return cost.perSuccess().isPresent()
        && cost.coverage().numerator() < cost.coverage().denominator();
  }

  private static String name(Optional<String> name) {
    return Text.clip(name.orElse("-"), NAME_LENGTH);
  }
}
