package dev.writ.cli;

import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The root of the commands, and the options that they all take. */
@Command(
    name = "writ",
    customSynopsis = "writ COMMAND [OPTIONS]",
    description = "Policy checks and signed evidence for AI-agent runtimes.%n",
    commandListHeading = "%nCommands:%n",
    footer = {
      "",
      "Commands reach the server at WRIT_URL with WRIT_API_KEY, or else the one in the data folder.",
      "Exit status: 0 yes, 1 no (denied, invalid, rejected), 2 could not tell.",
      "Start with 'writ demo'. See 'writ help COMMAND' for more."
    })
final class WritCommand {
  @Option(names = "--json", scope = ScopeType.INHERIT, description = "Print JSON, errors included.")
  boolean json;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  @Option(names = "--version", versionHelp = true, description = "Show the version.")
  boolean version;
}
