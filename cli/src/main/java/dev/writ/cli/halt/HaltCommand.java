package dev.writ.cli.halt;

import dev.writ.cli.command.Exit;
import dev.writ.cli.command.Failure;
import dev.writ.cli.command.ServerCommand;
import dev.writ.cli.shell.Style;
import dev.writ.cli.shell.Text;
import dev.writ.client.HaltEntry;
import dev.writ.client.HaltScope;
import dev.writ.client.Imposition;
import dev.writ.client.RecordQuery;
import dev.writ.client.UnreachableException;
import dev.writ.client.WritException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code writ halt}. */
@Command(
    name = "halt",
    customSynopsis = {
      "writ halt (--run ID | --agent ID | --caller NAME | --action NAME",
      "                  | --deployment ID | --tenant) --reason TEXT",
      "   or: writ halt COMMAND"
    },
    description = {
      "Stop a run, an agent, a caller, an action or everything.",
      "Once it answers, no server allows anything that it covers, whatever the policy says."
    },
    footer = {"", "Example:", "  writ halt --agent support-bot --reason 'Refunds look wrong'"},
    subcommands = {HaltParts.ListAll.class, HaltParts.Show.class, HaltParts.Lift.class})
public final class HaltCommand extends ServerCommand {
  private static final Duration NAME_SEARCH = Duration.ofSeconds(5);

  @Mixin HaltTarget target;

  @Option(names = "--reason", paramLabel = "TEXT", description = "Why. Required, and recorded.")
  @Nullable String reason;

  @Override
  protected Exit run() {
    HaltScope scope = target.scope();
    if (reason == null || reason.isBlank()) {
      throw Failure.usage("nothing was halted: say why with --reason");
    }
    Imposition imposed = impose(scope, reason);
    HaltEntry halt = imposed.halt();
    if (json()) {
      terminal().json(halt.json());
    } else {
      HaltView.print(terminal(), halt);
      terminal().print();
      if (!imposed.created()) {
        terminal().print("This halt was in force already, and keeps its first reason.");
      }
      terminal().print("To lift it:");
      terminal()
          .print("  ", pastable("halt lift " + Text.shellWord(halt.haltId())), " --reason '...'");
    }
    target.checksOfThatName().ifPresent(checks -> warnIfUnknown(halt, checks));
    return Exit.YES;
  }

  /** Someone who meant to halt must not get a listing and an exit status of 0. */
  void requireNoOptions(String command) {
    if (target.given() || reason != null) {
      throw Failure.usage(
          "nothing was done: the options of 'writ halt' cannot stand before '" + command + "'");
    }
  }

  private Imposition impose(HaltScope scope, String why) {
    try {
      return client().halts().impose(scope, why);
    } catch (UnreachableException e) {
      throw new Failure("unreachable", String.valueOf(e.getMessage()))
          .hint("The halt may not be in force. It is safe to repeat this command.");
    }
  }

  /** Comes after the halt and its output, so that the search can neither delay nor fail it. */
  private void warnIfUnknown(HaltEntry halt, RecordQuery checks) {
    String doubt;
    try {
      if (!connection().timeout(NAME_SEARCH).build().log().records(checks).records().isEmpty()) {
        return;
      }
      doubt = "the log has no check that names the ";
    } catch (WritException | Failure e) {
      doubt = "could not search the log for the ";
    }
    terminal()
        .note(
            Style.WAITING.of("Warning: "),
            doubt,
            halt.scope(),
            " '",
            halt.target().orElse(""),
            "'.");
    terminal().note("The halt is in force, but names match exactly: a misspelt one stops nothing.");
  }
}
