package dev.writ.cli.policy;

import picocli.CommandLine.Command;

/** {@code writ policy}. */
@Command(
    name = "policy",
    description = "Publish policy versions.",
    subcommands = PublishCommand.class)
public final class PolicyCommand {}
