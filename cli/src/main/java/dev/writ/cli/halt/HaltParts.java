package dev.writ.cli.halt;

import dev.writ.cli.command.Exit;
import dev.writ.cli.command.ServerCommand;
import dev.writ.cli.shell.Table;
import dev.writ.cli.shell.Text;
import dev.writ.client.HaltEntry;
import dev.writ.client.Halts;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

/** The commands under {@code writ halt}. */
final class HaltParts {
  private static final int REASON_LENGTH = 60;

  private HaltParts() {}

  abstract static class Part extends ServerCommand {
    @ParentCommand HaltCommand parent;

    final Halts halts(String command) {
      parent.requireNoOptions(command);
      return client().halts();
    }

    final Exit print(HaltEntry halt) {
      if (json()) {
        terminal().json(halt.json());
      } else {
        HaltView.print(terminal(), halt);
      }
      return Exit.YES;
    }
  }

  @Command(name = "list", description = "List the halts in force.")
  static final class ListAll extends Part {
    @Override
    protected Exit run() {
      List<HaltEntry> halts = halts("list").list();
      if (json()) {
        printJsonList("halts", halts);
      } else if (halts.isEmpty()) {
        terminal().note("No halt is in force.");
      } else {
        Table table = Table.headed("HALT ID", "STOPS", "SINCE", "BY", "REASON");
        for (HaltEntry halt : halts) {
          table.row(
              halt.haltId(),
              HaltView.subject(halt),
              Text.time(halt.haltedAt()),
              halt.haltedBy(),
              Text.clip(halt.reason(), REASON_LENGTH));
        }
        table.print(terminal());
      }
      return Exit.YES;
    }
  }

  @Command(name = "show", description = "Show a halt, and the actions that have no result yet.")
  static final class Show extends Part {
    @Parameters(paramLabel = "HALT_ID", description = "As 'writ halt list' shows it.")
    String haltId;

    @Override
    protected Exit run() {
      return print(halts("show").get(haltId));
    }
  }

  @Command(
      name = "lift",
      description = "Lift a halt. Any other that covers a check still stops it.")
  static final class Lift extends Part {
    @Parameters(paramLabel = "HALT_ID", description = "As 'writ halt list' shows it.")
    String haltId;

    @Option(
        names = "--reason",
        paramLabel = "TEXT",
        required = true,
        description = "Why. Required, and recorded.")
    String reason;

    @Override
    protected Exit run() {
      return print(halts("lift").lift(haltId, reason));
    }
  }
}
