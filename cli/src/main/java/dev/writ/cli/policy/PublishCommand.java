package dev.writ.cli.policy;

import dev.writ.cli.command.Exit;
import dev.writ.cli.command.Failure;
import dev.writ.cli.command.ServerCommand;
import dev.writ.cli.shell.Style;
import dev.writ.cli.shell.Table;
import dev.writ.cli.shell.Text;
import dev.writ.client.Policies;
import dev.writ.client.PolicyFault;
import dev.writ.client.Problem;
import dev.writ.client.ProblemException;
import dev.writ.client.Publication;
import dev.writ.policy.bundle.Bundle;
import dev.writ.policy.bundle.BundleRejected;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code writ policy publish}. */
@Command(
    name = "publish",
    description = {
      "Compile, test and store a policy.",
      "A rejected policy changes nothing, and exits 1 with every fault as FILE:LINE: MESSAGE."
    })
final class PublishCommand extends ServerCommand {
  /** Guards this process's memory only; the server applies its own limit. */
  private static final long MAX_BYTES = 256L << 20;

  private static final String REJECTED = "policy.rejected";

  @Parameters(paramLabel = "DIR", description = "A folder of Rego and data, or a .tar.gz bundle.")
  Path source;

  @Option(names = "--activate", description = "Make it the version that decides checks.")
  boolean activate;

  @Override
  protected Exit run() {
    Publication version = publish(read().toArchive());
    if (json()) {
      terminal().json(version.json());
      return Exit.YES;
    }
    terminal().print(Style.GOOD.of(outcome(version)), " ", version.digest());
    Table.details()
        .detail("tests", version.testsPassed() == 0 ? "none" : version.testsPassed() + " passed")
        .detail("active", version.active() ? "yes" : "no; add --activate to make it decide checks")
        .print(terminal());
    return Exit.YES;
  }

  private String outcome(Publication version) {
    if (version.created()) {
      return activate ? "Published and activated" : "Published";
    }
    return activate ? "Activated" : "Already published";
  }

  private Bundle read() {
    try {
      if (Files.isDirectory(source)) {
        return Bundle.fromFolder(source, MAX_BYTES);
      }
      if (source.toString().endsWith(".rego")) {
        throw Failure.usage("a policy is published whole; give the folder that holds " + source);
      }
      return Bundle.fromArchive(Files.newInputStream(source), MAX_BYTES);
    } catch (IOException e) {
      throw Failure.file("read", source, e);
    } catch (BundleRejected e) {
      throw rejected(
          e.faults().stream()
              .map(fault -> new PolicyFault(fault.file(), fault.line(), fault.message()))
              .toList());
    }
  }

  private Publication publish(byte[] archive) {
    Policies policies = connection().timeout(Duration.ofMinutes(5)).build().policies();
    try {
      return activate ? policies.publishAndActivate(archive) : policies.publish(archive);
    } catch (ProblemException e) {
      Problem problem = e.problem();
      if (problem.code().equals(REJECTED) || problem.code().equals("limit.too_large")) {
        throw rejected(
            problem.faults().isEmpty()
                ? List.of(new PolicyFault("", 0, problem.detail()))
                : problem.faults());
      }
      throw e;
    }
  }

  private Failure rejected(List<PolicyFault> faults) {
    return Failure.no(
        REJECTED,
        source + " was rejected for " + Text.count(faults.size(), "fault") + "; nothing changed",
        faults.stream().map(this::asSeenFromHere).toList());
  }

  /** Gives people a path that their editor can open. Programs get the path inside the bundle. */
  private PolicyFault asSeenFromHere(PolicyFault fault) {
    if (json() || fault.file().isEmpty() || !Files.isDirectory(source)) {
      return fault;
    }
    String folder = source.normalize().toString();
    return new PolicyFault(
        folder.isEmpty() ? fault.file() : folder + "/" + fault.file(),
        fault.line(),
        fault.message());
  }
}
