package dev.writ.cli.identity;

import dev.writ.cli.command.ApiKeys;
import dev.writ.cli.command.Exit;
import dev.writ.cli.command.Failure;
import dev.writ.cli.command.ServerCommand;
import dev.writ.cli.command.Times;
import dev.writ.cli.shell.Style;
import dev.writ.cli.shell.Table;
import dev.writ.cli.shell.Text;
import dev.writ.client.IssuedKey;
import dev.writ.client.KeyEntry;
import dev.writ.client.KeyRequest;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code writ keys}. */
@Command(
    name = "keys",
    description = "Issue, list and revoke API keys.",
    subcommands = {KeysCommand.Create.class, KeysCommand.ListAll.class, KeysCommand.Revoke.class})
public final class KeysCommand {

  @Command(
      name = "create",
      description = {"Issue a key.", "The key alone goes to standard output, and is shown once."},
      footer = {"", "Example:", "  writ keys create support-runtime --role runtime > runtime.key"})
  static final class Create extends ServerCommand {
    @Parameters(paramLabel = "NAME", description = "The caller's id, which several keys may share.")
    String name;

    @Option(
        names = "--role",
        paramLabel = "ROLE",
        split = ",",
        description = "runtime, policy-author, auditor, admin, operator, or one of your policy's.")
    List<String> roles = new ArrayList<>();

    @Option(names = "--group", paramLabel = "GROUP", description = "A group for policies to see.")
    List<String> groups = new ArrayList<>();

    @Option(names = "--kind", paramLabel = "KIND", description = "service (the default) or person.")
    @Nullable String kind;

    @Option(names = "--expires-in", paramLabel = "LENGTH", description = "Such as 12h or 90d.")
    @Nullable String expiresIn;

    @Option(names = "--run", paramLabel = "ID", description = "Allow checks in this run only.")
    @Nullable String run;

    @Override
    protected Exit run() {
      KeyRequest request = KeyRequest.named(name).roles(roles).groups(groups);
      if (kind != null) {
        request = request.kind(kind);
      }
      if (expiresIn != null) {
        request = request.expiresIn(Times.length("--expires-in", expiresIn));
      }
      if (run != null) {
        request = request.runId(run);
      }
      IssuedKey key = client().keys().create(request);
      if (json()) {
        terminal().json(key.json());
        return Exit.YES;
      }
      KeyEntry entry = key.entry();
      String held = roles.isEmpty() ? "no role" : String.join(", ", entry.roles());
      String until = entry.expiresAt().map(time -> ", until " + Text.time(time)).orElse("");
      terminal()
          .note("Issued key ", entry.keyId(), " to ", entry.name(), " (", held, ")", until, ".");
      if (roles.isEmpty()) {
        terminal()
            .note(
                "Without a role it can call nothing. To make checks, a key needs --role runtime.");
      }
      terminal().note("Store it now: it cannot be shown again.");
      terminal().print(Style.STRONG.of(key.secret()));
      return Exit.YES;
    }
  }

  @Command(name = "list", description = "List the tenant's keys, oldest first.")
  static final class ListAll extends ServerCommand {
    @Override
    protected Exit run() {
      List<KeyEntry> keys = client().keys().list();
      if (json()) {
        printJsonList("keys", keys);
        return Exit.YES;
      }
      Table table = Table.headed("KEY ID", "NAME", "ROLES", "STATUS", "CREATED", "NOTES");
      for (KeyEntry key : keys) {
        table.row(
            key.keyId(),
            key.name(),
            key.roles().isEmpty() ? "-" : String.join(",", key.roles()),
            key.status().equals("active") ? key.status() : Style.FAINT.of(key.status()),
            Text.time(key.createdAt()),
            notes(key));
      }
      table.print(terminal());
      return Exit.YES;
    }

    private static String notes(KeyEntry key) {
      StringJoiner notes = new StringJoiner(", ").setEmptyValue("-");
      if (!key.kind().equals("service")) {
        notes.add(key.kind());
      }
      key.groups().forEach(group -> notes.add("group " + group));
      key.runId().ifPresent(run -> notes.add("run " + run));
      key.expiresAt().ifPresent(time -> notes.add("until " + Text.time(time)));
      return notes.toString();
    }
  }

  @Command(name = "revoke", description = "Revoke a key, at once and on every replica.")
  static final class Revoke extends ServerCommand {
    @Parameters(paramLabel = "KEY_ID", description = "As 'writ keys list' shows it.")
    String keyId;

    @Override
    protected Exit run() {
      if (ApiKeys.foundIn(keyId)) {
        throw Failure.usage("that is the key itself; give its id, as 'writ keys list' shows it");
      }
      KeyEntry key = client().keys().revoke(keyId);
      if (json()) {
        terminal().json(key.json());
      } else {
        terminal().print("Revoked key ", key.keyId(), " of ", key.name(), ".");
      }
      return Exit.YES;
    }
  }
}
