package dev.writ.domain.finding;

import dev.writ.domain.finding.Finding.Kind;
import java.util.EnumMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Collects distinct findings, and no more of them than a policy can be asked to read. */
final class Findings {
  private static final int MAX_PER_KIND = 100;

  private final Set<Finding> found = new LinkedHashSet<>();
  private final Map<Kind, Integer> counts = new EnumMap<>(Kind.class);

  void add(Kind kind, Place place) {
    int count = counts.getOrDefault(kind, 0);
    if (count > MAX_PER_KIND) {
      return;
    }
    var finding = new Finding(kind, place.pointer());
    if (!found.contains(finding)) {
      found.add(count < MAX_PER_KIND ? finding : new Finding(kind, ""));
      counts.put(kind, count + 1);
    }
  }

  List<Finding> toList() {
    return List.copyOf(found);
  }
}
