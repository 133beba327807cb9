package dev.writ.client;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;

/** Named values that never change, to be sent as a JSON object or as a query. */
record Members(Map<String, Object> values) {
  static final Members NONE = new Members(Map.of());

  /** A copy with one more. An enum's constant is spelt as the API spells it. */
  Members with(String name, Object value) {
    Map<String, Object> changed = new LinkedHashMap<>(values);
    changed.put(
        name, value instanceof Enum<?> choice ? choice.name().toLowerCase(Locale.ROOT) : value);
    return new Members(Collections.unmodifiableMap(changed));
  }

  byte[] json() {
    return JsonTrees.write(values);
  }

  String queryString() {
    StringJoiner query = new StringJoiner("&", "?", "").setEmptyValue("");
    values.forEach((name, value) -> query.add(name + "=" + Transport.encode(value.toString())));
    return query.toString();
  }
}
