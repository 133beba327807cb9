package dev.writ.cli.run;

import dev.writ.cli.command.Choices;
import dev.writ.cli.command.Exit;
import dev.writ.cli.command.Failure;
import dev.writ.cli.command.ServerCommand;
import dev.writ.cli.command.Times;
import dev.writ.cli.shell.JsonList;
import dev.writ.cli.shell.Quantities;
import dev.writ.cli.shell.Style;
import dev.writ.cli.shell.Table;
import dev.writ.cli.shell.Text;
import dev.writ.client.Outcome;
import dev.writ.client.RunEntry;
import dev.writ.client.RunPage;
import dev.writ.client.RunQuery;
import dev.writ.client.Runs;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code writ runs list}. It holds one page at a time. */
@Command(name = "list", description = "List runs, newest first.")
final class ListRuns extends ServerCommand {
  private static final int DEFAULT_COUNT = 20;
  private static final int PAGE = 1000;

  private enum Status {
    OPEN,
    CLOSED
  }

  @Option(
      names = {"-n", "--limit"},
      paramLabel = "N",
      description = "Only the newest N. The default is 20, or all with --since.")
  @Nullable Long limit;

  @Option(names = "--all", description = "Every run that matches.")
  boolean all;

  @Option(names = "--status", paramLabel = "STATUS", description = "open or closed.")
  @Nullable String status;

  @Option(
      names = "--outcome",
      paramLabel = "OUTCOME",
      description = "success, failure, cancelled or abandoned.")
  @Nullable String outcome;

  @Option(names = "--workflow", paramLabel = "NAME", description = "Of this workflow.")
  @Nullable String workflow;

  @Option(names = "--variant", paramLabel = "NAME", description = "Of this variant.")
  @Nullable String variant;

  @Option(names = "--parent", paramLabel = "ID", description = "The children of this run.")
  @Nullable String parent;

  @Option(
      names = "--since",
      paramLabel = "TIME",
      description = "Opened from then on: 30m, 2d, 2026-03-01 or 2026-03-01T09:30:00+01:00.")
  @Nullable String since;

  @Option(names = "--until", paramLabel = "TIME", description = "Opened before then.")
  @Nullable String until;

  private long listed;

  @Override
  protected Exit run() {
    boolean older;
    if (json()) {
      try (JsonList list = new JsonList(terminal(), "\"runs\":")) {
        older = read(page -> page.forEach(run -> list.add(run.json())));
        list.finish();
      }
    } else {
      Table table = Table.headed("RUN", "STATUS", "WORKFLOW", "OWNER", "OPENED", "TOOK");
      older = read(page -> print(table, page));
      if (listed == 0) {
        terminal().note("No run matches.");
      }
    }
    if (older && limit == null && terminal().open()) {
      terminal()
          .note(Style.FAINT.of("These are the newest " + listed + "; see more with -n or --all."));
    }
    return Exit.YES;
  }

  /** Passes on each page that is not empty, and tells whether older runs are left. */
  private boolean read(Consumer<List<RunEntry>> sink) {
    long count = count();
    Optional<RunQuery> next = Optional.of(query());
    Runs runs = client().runs();
    while (next.isPresent() && listed < count && terminal().open()) {
      RunPage page = runs.list(next.get().pageSize((int) Math.min(count - listed, PAGE)));
      if (!page.runs().isEmpty()) {
        sink.accept(page.runs());
      }
      listed += page.runs().size();
      next = page.next();
    }
    return next.isPresent();
  }

  private void print(Table table, List<RunEntry> runs) {
    for (RunEntry run : runs) {
      table.row(
          run.runId(),
          RunView.state(run),
          RunView.workflow(run).orElse("-"),
          run.owner(),
          Text.time(run.openedAt()),
          run.closedAt()
              .map(end -> Quantities.length(Duration.between(run.openedAt(), end)))
              .orElse("-"));
    }
    table.print(terminal());
  }

  private long count() {
    if (limit == null) {
      return all || since != null ? Long.MAX_VALUE : DEFAULT_COUNT;
    }
    if (all || limit < 1) {
      throw Failure.usage(all ? "give -n or --all, not both" : "-n must be at least 1");
    }
    return limit;
  }

  private RunQuery query() {
    RunQuery query = RunQuery.all();
    if (status != null) {
      boolean open = Choices.parse("--status", status, Status.class) == Status.OPEN;
      query = open ? query.open() : query.closed();
    }
    if (outcome != null) {
      query = query.outcome(Choices.parse("--outcome", outcome, Outcome.class));
    }
    query = workflow == null ? query : query.workflow(workflow);
    query = variant == null ? query : query.variant(variant);
    query = parent == null ? query : query.childrenOf(parent);
    query = since == null ? query : query.since(Times.point("--since", since, shell().clock()));
    return until == null ? query : query.until(Times.point("--until", until, shell().clock()));
  }
}
