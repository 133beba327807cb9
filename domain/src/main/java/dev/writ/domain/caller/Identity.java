package dev.writ.domain.caller;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.writ.domain.json.Choices;
import java.util.List;

/** Who is calling, as verified: what policy sees as {@code input.writ.caller}. */
public record Identity(
    String id, Kind kind, String tenant, List<String> roles, List<String> groups) {

  /** Whether a program or a human being holds the credential. */
  public enum Kind {
    SERVICE,
    PERSON;

    @JsonValue
    public String json() {
      return Choices.spell(this);
    }
  }

  public Identity {
    roles = List.copyOf(roles);
    groups = List.copyOf(groups);
  }
}
