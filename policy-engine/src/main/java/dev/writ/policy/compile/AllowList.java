package dev.writ.policy.compile;

import static java.util.stream.Collectors.toUnmodifiableMap;
import static java.util.stream.Collectors.toUnmodifiableSet;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.writ.policy.process.Resources;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The built-ins that a policy may use, out of those that the installed OPA has. */
final class AllowList {
  private static final Set<String> ALLOWED =
      lines("allowed-builtins.txt")
          .flatMap(line -> Stream.of(line.split(" ")))
          .collect(toUnmodifiableSet());
  private static final Map<String, String> REASONS =
      lines("forbidden-builtins.txt")
          .map(line -> line.split(": ", 2))
          .collect(toUnmodifiableMap(entry -> entry[0], entry -> entry[1]));

  private final ObjectNode capabilities;
  private final Set<String> forbidden = new HashSet<>();

  /** Takes what {@code opa capabilities --current} prints. */
  AllowList(JsonNode installed) {
    capabilities = installed.deepCopy();
    // Left out, this member would permit every host.
    capabilities.putArray("allow_net");
    ArrayNode builtIns = capabilities.putArray("builtins");
    for (JsonNode builtIn : installed.path("builtins")) {
      String name = builtIn.path("name").asText();
      if (ALLOWED.contains(name)) {
        builtIns.add(builtIn);
      } else {
        forbidden.add(name);
      }
    }
  }

  /** The file for OPA's {@code --capabilities}. */
  String capabilities() {
    return capabilities.toString();
  }

  /** What to tell an author who used this name, if it is a forbidden built-in's. */
  Optional<String> refusalOf(String name) {
    if (!forbidden.contains(name)) {
      return Optional.empty();
    }
    String reason = REASONS.getOrDefault(name, "it is not on Writ's list of safe built-ins");
    return Optional.of("the built-in " + name + " is forbidden: " + reason);
  }

  private static Stream<String> lines(String resource) {
    return Resources.text(AllowList.class, resource)
        .lines()
        .filter(line -> !line.isBlank() && !line.startsWith("#"));
  }
}
