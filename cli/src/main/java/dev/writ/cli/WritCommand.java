package dev.writ.cli;

import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The root of the commands, and the options that they all take. */
@Command(
    name = "writ",
    customSynopsis = "writ COMMAND [OPTIONS]",
    description = "Policy checks and signed evidence for AI-agent runtimes.",
    footer = {
      "",
      "Commands reach the server at WRIT_URL with WRIT_API_KEY, or else the one in the data folder.",
      "Exit status: 0 yes, 1 no (denied, invalid, rejected), 2 could not tell.",
      "Start with 'writ demo'. See 'writ help COMMAND' for more."
    })
final class WritCommand {
  @Option(
      names = "--json",
      order = 101,
      scope = ScopeType.INHERIT,
      description = "Print JSON, errors included.")
  boolean json;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      order = 102,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  @Option(names = "--version", versionHelp = true, order = 103, description = "Show the version.")
  boolean version;
}
