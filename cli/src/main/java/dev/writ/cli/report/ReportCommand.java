package dev.writ.cli.report;

import dev.writ.cli.command.Choices;
import dev.writ.cli.command.Exit;
import dev.writ.cli.command.Failure;
import dev.writ.cli.command.ServerCommand;
import dev.writ.cli.command.Times;
import dev.writ.cli.shell.Style;
import dev.writ.client.ComparisonReport;
import dev.writ.client.ReportQuery;
import dev.writ.client.ReportRow;
import dev.writ.client.Reports;
import dev.writ.client.WorkflowReport;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code writ report}. */
@Command(
    name = "report",
    description = {
      "Show what each workflow achieved, how long it took and what it cost.",
      "Every figure comes from the evidence. What that does not say is shown as unknown."
    },
    footer = {
      "",
      "Examples:",
      "  writ report --since 4w --period week",
      "  writ report --workflow refund --compare plain with-verifier"
    })
public final class ReportCommand extends ServerCommand {
  private static final int FEW_ROWS = 3;

  @Option(names = "--workflow", paramLabel = "NAME", description = "Only this workflow.")
  @Nullable String workflow;

  @Option(names = "--variant", paramLabel = "NAME", description = "Only this variant.")
  @Nullable String variant;

  @Option(
      names = "--since",
      paramLabel = "TIME",
      description = "Work begun from then on: 30m, 2d, 2026-03-01 or 2026-03-01T09:30:00+01:00.")
  @Nullable String since;

  @Option(names = "--until", paramLabel = "TIME", description = "Work begun before then.")
  @Nullable String until;

  @Option(
      names = "--period",
      paramLabel = "PERIOD",
      description = "A row for each day, week or month, in UTC; or all, the default.")
  @Nullable String period;

  @Option(
      names = "--compare",
      arity = "2",
      paramLabel = "A B",
      hideParamSyntax = true,
      description = "Does variant B buy more successes than variant A for its cost?")
  List<String> compared = new ArrayList<>();

  @Option(
      names = "--full",
      description = "Every metric of every row, as a report of up to three rows has anyway.")
  boolean full;

  @Option(names = "--csv", description = "Print CSV, with every metric.")
  boolean csv;

  @Override
  protected Exit run() {
    if (csv && json()) {
      throw Failure.usage("give --csv or --json, not both");
    }
    if (compared.isEmpty()) {
      print(reports().workflows(query()));
    } else if (compared.size() > 2 || variant != null || period != null) {
      throw Failure.usage("--compare takes two variants, and cannot go with --variant or --period");
    } else {
      print(reports().compare(compared.get(0), compared.get(1), query()));
    }
    return Exit.YES;
  }

  private void print(WorkflowReport report) {
    List<ReportRow> rows = report.rows();
    if (json()) {
      terminal().json(report.json());
    } else if (csv) {
      ReportCsv.workflows().print(terminal(), rows);
    } else if (rows.isEmpty()) {
      terminal().note("No run matches.");
    } else {
      Overview.print(terminal(), rows);
      if (full || rows.size() <= FEW_ROWS) {
        rows.forEach(row -> RowView.print(terminal(), row));
      } else {
        terminal().note(Style.FAINT.of("See every metric with --full, --csv or --json."));
      }
    }
  }

  private void print(ComparisonReport report) {
    if (json()) {
      terminal().json(report.json());
    } else if (csv) {
      ReportCsv.comparisons().print(terminal(), report.comparisons());
    } else {
      ComparisonView.print(terminal(), report, full);
    }
  }

  private Reports reports() {
    return connection().timeout(Duration.ofMinutes(10)).build().reports();
  }

  private ReportQuery query() {
    ReportQuery query = ReportQuery.all();
    if (period != null) {
      query = query.period(Choices.parse("--period", period, ReportQuery.Period.class));
    }
    query = workflow == null ? query : query.workflow(workflow);
    query = variant == null ? query : query.variant(variant);
    query = since == null ? query : query.since(Times.point("--since", since, shell().clock()));
    return until == null ? query : query.until(Times.point("--until", until, shell().clock()));
  }
}
