package dev.writ.cli.log;

import static dev.writ.cli.log.Parts.around;
import static dev.writ.cli.log.Parts.join;
import static dev.writ.cli.log.Parts.text;

import com.fasterxml.jackson.databind.JsonNode;
import dev.writ.cli.shell.Quantities;
import dev.writ.cli.shell.Text;
import java.util.Optional;

/** What the records of runs, events, halts and budgets are about. */
final class RunWords {
  private RunWords() {}

  /** Empty for a type that is none of these. */
  static Optional<String> of(String type, JsonNode content, JsonNode facts) {
    return Optional.ofNullable(
        switch (type) {
          case "run.opened" -> opening(content);
          case "run.spawned" -> "child " + text(content, "/child_run_id");
          case "run.sealed" -> seal(content, facts);
          case "event.context" -> context(content);
          case "event.sandbox" -> "start-up";
          case "event.orchestration" -> "";
          case "event.dispatch" -> action(content, facts);
          case "event.tool_result" -> text(content, "/status") + " of " + action(content, facts);
          case "event.verdict" ->
              (content.path("passed").asBoolean() ? "passed" : "failed")
                  + around(", says ", text(content, "/verifier"), "");
          case "event.retry" -> quoted(content, "/reason");
          case "event.artifact" -> join(" ", text(content, "/name"), digest(content));
          case "halt.imposed", "halt.lifted" -> halt(content, facts);
          case "budget.changed" -> budget(content);
          default -> null;
        });
  }

  private static String opening(JsonNode run) {
    return join(
        ", ",
        around("workflow ", text(run, "/workflow"), ""),
        around("variant ", text(run, "/variant"), ""),
        around("child of ", text(run, "/parent_run_id"), ""),
        around("continuing ", text(run, "/continues_run_id"), ""),
        around("budget ", Parts.limits(run.path("budget"), " and "), ""));
  }

  private static String seal(JsonNode content, JsonNode facts) {
    long orphans = facts.path("orphans").asLong();
    return join(
        ", ",
        join(" ", text(content, "/outcome"), quoted(content, "/note")),
        orphans == 0 ? "" : Text.count(orphans, "allowed action") + " without a result",
        around("", Parts.costs(facts.at("/released/cost")), " released"));
  }

  private static String context(JsonNode event) {
    String used = Parts.number(event, "/tokens_used").map(Quantities::number).orElse("");
    String offered = Parts.count(event, "/tokens_offered", "token");
    return join(
        ", ",
        around("from ", Parts.list(event.path("sources")), ""),
        offered.isEmpty()
            ? around("", Parts.count(event, "/tokens_used", "token"), " used")
            : around("used ", used, " of ") + offered + " offered");
  }

  private static String action(JsonNode event, JsonNode facts) {
    String action = text(facts.hasNonNull("action") ? facts : event, "/action");
    String decision = around("record ", text(event, "/decision"), "");
    return action.isEmpty() ? decision : action + around(" (", decision, ")");
  }

  private static String digest(JsonNode event) {
    return Text.clip(text(event, "/digest"), "sha256:".length() + 13);
  }

  /** A run's target is an opaque reference, so its id is taken from the erasable content. */
  private static String halt(JsonNode content, JsonNode facts) {
    String scope = text(facts, "/scope");
    String target = scope.equals("run") ? text(content, "/run_id") : text(facts, "/target");
    return join(
        " ",
        scope.equals("tenant") ? "the whole tenant" : scope,
        target,
        quoted(content, "/reason"));
  }

  private static String budget(JsonNode change) {
    String whose = change.hasNonNull("agent") ? "agent " + text(change, "/agent") : "the tenant";
    String period = text(change, "/period");
    return change.hasNonNull("limit")
        ? "%s: %s a %s".formatted(whose, Parts.limits(change.path("limit"), " and "), period)
        : "%s: the limit for a %s is removed".formatted(whose, period);
  }

  private static String quoted(JsonNode part, String pointer) {
    return around("\"", text(part, pointer), "\"");
  }
}
