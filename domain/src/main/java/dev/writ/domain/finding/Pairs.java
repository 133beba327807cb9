package dev.writ.domain.finding;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Map;
import java.util.regex.Pattern;

/** Finds the name of a value that stands beside its name, rather than under it. */
final class Pairs {
  /** An option that may take the next argument: not --password=x, nor --no-password. */
  private static final Pattern OPTION = Pattern.compile("--?+(?!no-)[\\w.-]++");

  private Pairs() {}

  /** For the value in {@code {"name": "X-Api-Key", "value": "..."}}, or with "key" for "name". */
  static SecretName nameOfMember(ObjectNode object, String member) {
    if (!member.equalsIgnoreCase("value")) {
      return SecretName.ORDINARY;
    }
    SecretName name = SecretName.ORDINARY;
    for (Map.Entry<String, JsonNode> sibling : object.properties()) {
      if (sibling.getKey().equalsIgnoreCase("name") || sibling.getKey().equalsIgnoreCase("key")) {
        name = name.or(nameIn(sibling.getValue()));
      }
    }
    return name;
  }

  /**
   * For the value in {@code ["--password", "..."]} or {@code [["Authorization", "..."]]}.
   *
   * @param nested whether the array is in another. Alone, ["password", "email"] is just a list.
   */
  static SecretName nameOfElement(ArrayNode array, int index, boolean nested) {
    JsonNode before = array.path(index - 1);
    if (!before.isTextual()) {
      return SecretName.ORDINARY;
    }
    String name = before.textValue();
    boolean paired =
        name.startsWith("-")
            ? OPTION.matcher(name).matches() && !isLongOption(array.get(index))
            : nested && array.size() == 2;
    return paired ? SecretName.of(name) : SecretName.ORDINARY;
  }

  private static boolean isLongOption(JsonNode node) {
    return node.isTextual() && node.textValue().startsWith("--");
  }

  private static SecretName nameIn(JsonNode node) {
    return node.isTextual() ? SecretName.of(node.textValue()) : SecretName.ORDINARY;
  }
}
