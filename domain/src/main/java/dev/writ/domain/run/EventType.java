package dev.writ.domain.run;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.writ.domain.json.Choices;
import java.util.List;

/** What a runtime can report, with the members that each kind has beside the common ones. */
public enum EventType {
  CONTEXT("sources", "tokens_offered", "tokens_used"),
  SANDBOX,
  ORCHESTRATION,
  DISPATCH("decision"),
  TOOL_RESULT("decision", "action", "status"),
  VERDICT("passed", "verifier"),
  RETRY("reason"),
  ARTIFACT("digest", "name");

  @SuppressWarnings("ImmutableEnumChecker") // List.of
  private final List<String> members;

  EventType(String... members) {
    this.members = List.of(members);
  }

  @JsonValue
  public String json() {
    return Choices.spell(this);
  }

  public String recordType() {
    return "event." + json();
  }

  List<String> members() {
    return members;
  }
}
