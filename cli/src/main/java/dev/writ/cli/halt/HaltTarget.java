package dev.writ.cli.halt;

import dev.writ.cli.command.Failure;
import dev.writ.client.HaltScope;
import dev.writ.client.RecordQuery;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say what to halt. */
final class HaltTarget {
  @Option(
      names = "--run",
      paramLabel = "ID",
      description = "A run, its children and continuations.")
  @Nullable String run;

  @Option(names = "--agent", paramLabel = "ID", description = "An agent, by its subject.id.")
  @Nullable String agent;

  @Option(names = "--caller", paramLabel = "NAME", description = "Every key of this name.")
  @Nullable String caller;

  @Option(names = "--action", paramLabel = "NAME", description = "An action, whoever asks.")
  @Nullable String action;

  @Option(names = "--deployment", paramLabel = "ID", description = "A model deployment.")
  @Nullable String deployment;

  @Option(names = "--tenant", description = "Everything in your key's tenant.")
  boolean tenant;

  boolean given() {
    return !scopes().isEmpty();
  }

  HaltScope scope() {
    List<HaltScope> scopes = scopes();
    if (scopes.size() != 1) {
      throw Failure.usage(
              "nothing was halted: give exactly one of --run, --agent, --caller, --action,"
                  + " --deployment and --tenant")
          .hint("See 'writ halt --help', or 'writ halt list' for the halts in force.");
    }
    return scopes.get(0);
  }

  /** The earlier checks that bear the name, where it is one that the server takes on trust. */
  Optional<RecordQuery> checksOfThatName() {
    RecordQuery checks = RecordQuery.all().type("decision").pageSize(1);
    return Optional.ofNullable(agent)
        .map(checks::subject)
        .or(() -> Optional.ofNullable(caller).map(checks::caller))
        .or(() -> Optional.ofNullable(action).map(checks::action));
  }

  private List<HaltScope> scopes() {
    return Stream.of(
            Optional.ofNullable(run).map(HaltScope::run),
            Optional.ofNullable(agent).map(HaltScope::agent),
            Optional.ofNullable(caller).map(HaltScope::caller),
            Optional.ofNullable(action).map(HaltScope::action),
            Optional.ofNullable(deployment).map(HaltScope::deployment),
            Optional.of(HaltScope.tenant()).filter(whole -> tenant))
        .flatMap(Optional::stream)
        .toList();
  }
}
