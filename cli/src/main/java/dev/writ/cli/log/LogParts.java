package dev.writ.cli.log;

import com.fasterxml.jackson.databind.JsonNode;
import dev.writ.cli.command.Exit;
import dev.writ.cli.command.ServerCommand;
import dev.writ.cli.shell.Style;
import dev.writ.cli.shell.Table;
import dev.writ.cli.shell.Text;
import dev.writ.client.LogRecord;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** The commands that each fetch one part of the log. */
final class LogParts {
  private LogParts() {}

  @Command(name = "show", description = "Show one record in full.")
  static final class Show extends ServerCommand {
    @Parameters(paramLabel = "INDEX", description = "The record's number.")
    long index;

    @Override
    protected Exit run() {
      LogRecord record = client().log().record(index);
      if (json()) {
        terminal().json(record.json());
        return Exit.YES;
      }
      RecordLine.print(terminal(), record);
      section("content", record.content(), record.erased());
      section("facts", record.facts(), record.erased());
      section("header", record.header(), false);
      terminal().print();
      terminal().print(Style.STRONG.of("hash"), "  ", record.hash());
      return Exit.YES;
    }

    private void section(String name, JsonNode part, boolean erased) {
      if (part.isMissingNode() && !erased) {
        return;
      }
      terminal().print();
      terminal().print(Style.STRONG.of(name), part.isMissingNode() ? "  (erased)" : "");
      Table table = Table.details();
      part.properties().forEach(member -> flatten(member.getKey(), member.getValue(), table));
      table.print(terminal());
    }

    /** Values stay JSON, so that the text "120" shows as other than the number. */
    private static void flatten(String path, JsonNode value, Table table) {
      if (value.isObject() && !value.isEmpty()) {
        value
            .properties()
            .forEach(member -> flatten(path + "." + member.getKey(), member.getValue(), table));
      } else if (value.path(0).isObject()) {
        for (int i = 0; i < value.size(); i++) {
          flatten(path + "[" + i + "]", value.get(i), table);
        }
      } else {
        table.detail(Text.clip(path, 60), value);
      }
    }
  }

  @Command(
      name = "key",
      description = {
        "Print the public key that verifies the log.",
        "Keep it: writ log key > log.vkey"
      })
  static final class Key extends SignedText {
    @Override
    protected Exit run() {
      String key = client().log().verifierKey();
      return print("key", json() ? key : key + "\n");
    }
  }

  @Command(name = "checkpoint", description = "Print the newest signed checkpoint.")
  static final class Checkpoint extends SignedText {
    @Override
    protected Exit run() {
      return print("checkpoint", client().log().checkpoint());
    }
  }

  @Command(name = "proof", description = "Print a proof that a record is in the log.")
  static final class Proof extends SignedText {
    @Parameters(paramLabel = "INDEX", description = "The record's number.")
    long index;

    @Override
    protected Exit run() {
      return print("proof", client().log().proof(index));
    }
  }

  abstract static class SignedText extends ServerCommand {
    final Exit print(String name, String text) {
      if (json()) {
        terminal().json(jsonObject().put(name, text));
      } else {
        terminal().exact(text);
      }
      return Exit.YES;
    }
  }
}
