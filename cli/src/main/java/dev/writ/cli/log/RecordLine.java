package dev.writ.cli.log;

import com.fasterxml.jackson.databind.JsonNode;
import dev.writ.cli.shell.Style;
import dev.writ.cli.shell.Styled;
import dev.writ.cli.shell.Terminal;
import dev.writ.cli.shell.Text;
import dev.writ.client.LogRecord;
import java.util.StringJoiner;

/** A record in one line: index, time, what kind of thing happened, and to what. */
final class RecordLine {
  private static final int KIND_WIDTH = "require_approval".length();
  private static final int VALUE_LENGTH = 60;

  private RecordLine() {}

  static void print(Terminal terminal, LogRecord record) {
    JsonNode content = record.content();
    JsonNode facts = record.facts();
    boolean decision = record.type().equals("decision");
    Object kind = decision ? effect(record.header().at("/kept/effect").asText()) : record.type();

    StringJoiner asides = new StringJoiner(", ", "  ", "").setEmptyValue("");
    facts.at("/decision/reasons").forEach(reason -> asides.add(text(reason, "/code")));
    aside(asides, "run ", text(facts, "/writ/run/id"));
    aside(asides, "by ", text(facts, decision ? "/writ/caller/id" : "/caller/id"));

    terminal.print(
        Text.padding(record.index(), 5),
        record.index(),
        "  ",
        Style.FAINT.of(Text.time(record.time())),
        "  ",
        kind,
        Text.padding(kind, KIND_WIDTH),
        "  ",
        content.isMissingNode() && record.erased() ? "(erased)" : what(record.type(), content),
        Style.FAINT.of(asides));
  }

  private static String what(String type, JsonNode content) {
    return switch (type) {
      case "decision" ->
          "%s %s %s:%s"
              .formatted(
                  text(content, "/subject/id"),
                  text(content, "/action/name"),
                  text(content, "/resource/type"),
                  text(content, "/resource/id"));
      case "log.created", "tenant.created" -> "tenant " + text(content, "/tenant");
      case "key.issued", "key.revoked" ->
          "%s (%s) key %s"
              .formatted(text(content, "/name"), roles(content), text(content, "/key_id"));
      case "policy.published", "policy.activated" -> content.path("policy").asText();
      case "config.changed" -> "the server's settings";
      case "log.exported" ->
          content.hasNonNull("run_id") ? "run " + text(content, "/run_id") : "the whole log";
      default -> Text.clip(content.toString(), VALUE_LENGTH);
    };
  }

  private static String roles(JsonNode key) {
    StringJoiner roles = new StringJoiner(", ").setEmptyValue("no role");
    key.path("roles").forEach(role -> roles.add(role.asText()));
    return roles.toString();
  }

  private static Styled effect(String effect) {
    return switch (effect) {
      case "allow" -> Style.GOOD.of(effect);
      case "deny" -> Style.BAD.of(effect);
      default -> Style.WAITING.of(effect);
    };
  }

  private static void aside(StringJoiner asides, String label, String value) {
    if (!value.isEmpty()) {
      asides.add(label + value);
    }
  }

  private static String text(JsonNode part, String pointer) {
    return Text.clip(part.at(pointer).asText(""), VALUE_LENGTH);
  }
}
