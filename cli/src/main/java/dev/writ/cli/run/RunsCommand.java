package dev.writ.cli.run;

import dev.writ.cli.command.Choices;
import dev.writ.cli.command.Exit;
import dev.writ.cli.command.ServerCommand;
import dev.writ.cli.log.RecordReader;
import dev.writ.cli.shell.JsonList;
import dev.writ.client.LogRecord;
import dev.writ.client.Outcome;
import dev.writ.client.RecordQuery;
import dev.writ.client.RunEntry;
import dev.writ.client.Runs;
import dev.writ.client.WritClient;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code writ runs}. */
@Command(
    name = "runs",
    description = "List runs, show a run's timeline, or close it.",
    subcommands = {ListRuns.class, RunsCommand.Show.class, RunsCommand.Close.class})
public final class RunsCommand {

  @Command(
      name = "show",
      description = {
        "Show what a run has done and spent, and its timeline.",
        "Writ saw for itself what is 'observed'. What is 'reported' is the runtime's word."
      })
  static final class Show extends ServerCommand {
    @Parameters(paramLabel = "ID", description = "The run's id.")
    String runId;

    @Override
    protected Exit run() {
      WritClient writ = client();
      RunEntry run = writ.runs().get(runId);
      if (json()) {
        try (JsonList list = new JsonList(terminal(), "\"run\":" + run.json() + ",\"timeline\":")) {
          read(writ, record -> list.add(record.json()));
          list.finish();
        }
      } else {
        RunView.print(terminal(), run);
        Timeline timeline = new Timeline(terminal(), run);
        read(writ, timeline::print);
        if (run.closedAt().isEmpty() && terminal().open()) {
          RunView.printHalts(terminal(), run, writ.halts().list());
        }
      }
      return Exit.YES;
    }

    private void read(WritClient writ, Consumer<LogRecord> sink) {
      new RecordReader(RecordQuery.all().run(runId), -1, terminal()::open)
          .oldestFirst(writ.log(), Long.MAX_VALUE, sink);
    }
  }

  @Command(
      name = "close",
      description = {
        "Record a run's outcome and seal it, for good.",
        "Only its owner and its writers can. To stop another caller's run, use 'writ halt --run'."
      })
  static final class Close extends ServerCommand {
    private static final List<Outcome> OUTCOMES =
        List.of(Outcome.SUCCESS, Outcome.FAILURE, Outcome.CANCELLED);

    @Parameters(paramLabel = "ID", description = "The run's id.")
    String runId;

    @Option(
        names = "--outcome",
        paramLabel = "OUTCOME",
        required = true,
        description = "success, failure or cancelled.")
    String outcome;

    @Option(names = "--note", paramLabel = "TEXT", description = "Kept with the seal.")
    @Nullable String note;

    @Override
    protected Exit run() {
      Outcome ending = Choices.parse("--outcome", outcome, OUTCOMES);
      Runs runs = client().runs();
      RunEntry run = note == null ? runs.close(runId, ending) : runs.close(runId, ending, note);
      if (json()) {
        terminal().json(run.json());
      } else {
        RunView.print(terminal(), run);
      }
      return Exit.YES;
    }
  }
}
