package dev.writ.cli.evidence;

import dev.writ.cli.command.Exit;
import dev.writ.cli.command.ServerCommand;
import dev.writ.cli.shell.Style;
import dev.writ.cli.shell.Text;
import dev.writ.client.EvidenceLog;
import dev.writ.client.ExportScope;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code writ export}. */
@Command(
    name = "export",
    description = {
      "Save the evidence in a file that verifies offline.",
      "The export is itself recorded. FILE appears only once it is whole."
    })
public final class ExportCommand extends ServerCommand {
  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      required = true,
      description = "The ZIP file to write.")
  Path output;

  @Option(names = "--run", paramLabel = "ID", description = "Only this run, not the whole log.")
  @Nullable String run;

  @Override
  protected Exit run() throws IOException {
    EvidenceLog log = connection().timeout(Duration.ofMinutes(5)).build().log();
    ExportScope scope = run == null ? ExportScope.wholeLog() : ExportScope.run(run);
    long records = ExportFile.save(log, scope, output, terminal());
    long bytes = Files.size(output);
    if (json()) {
      terminal()
          .json(
              jsonObject()
                  .put("file", output.toString())
                  .put("records", records)
                  .put("bytes", bytes));
      return Exit.YES;
    }
    String writ = shell().launcher();
    String file = Text.shellWord(output.toString().replaceFirst("^-", "./-"));
    terminal()
        .print(Style.GOOD.of("Exported"), " ", Text.count(records, "record"), " to ", output, ".");
    terminal().print("Anyone with the log's public key can verify it, with no server:");
    terminal().print("  ", pastable("log key"), " > log.vkey");
    terminal().print("  ", writ, " verify ", file, " --key log.vkey");
    return Exit.YES;
  }
}
