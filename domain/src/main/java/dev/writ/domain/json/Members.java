package dev.writ.domain.json;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.writ.domain.finding.Scan;
import dev.writ.domain.problem.Names;
import dev.writ.domain.problem.Problem;
import dev.writ.domain.problem.ProblemCode;
import dev.writ.domain.time.Timestamps;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Predicate;

/**
 * Takes typed values out of a JSON object from outside. Every refusal is a {@link Problem} that
 * names the member by its path. A member that is null counts as absent.
 */
public final class Members {
  private static final int MAX_REMARK = 2000;

  private final ObjectNode object;
  private final String prefix;

  private Members(ObjectNode object, String prefix) {
    this.object = object;
    this.prefix = prefix;
  }

  /** The members of a whole document, which messages call {@code name}. */
  public static Members of(String name, JsonNode document) {
    if (document instanceof ObjectNode object) {
      return new Members(object, "");
    }
    throw mistyped(name, "a JSON object", document);
  }

  public ObjectNode node() {
    return object;
  }

  public String path(String name) {
    return prefix + name;
  }

  public Problem invalid(String name, String fault) {
    return ProblemCode.INVALID.because(path(name) + " " + fault);
  }

  /** Refuses other members, where a misspelt one would otherwise pass for absent. */
  public Members only(String... known) {
    List<String> names = List.of(known);
    for (String name : keys()) {
      if (!names.contains(name)) {
        throw ProblemCode.INVALID.because(
            Problem.quote(path(name))
                + " is not a known member; the members are "
                + String.join(", ", names));
      }
    }
    return this;
  }

  public List<String> keys() {
    return object.propertyStream().map(Map.Entry::getKey).toList();
  }

  public Optional<JsonNode> find(String name) {
    return Optional.ofNullable(object.get(name)).filter(value -> !value.isNull());
  }

  public Members object(String name) {
    return findObject(name).orElseThrow(() -> missing(name));
  }

  public Optional<Members> findObject(String name) {
    return find(name).map(value -> nested(path(name), value));
  }

  /** A string that is not empty. */
  public String text(String name) {
    String text = findText(name).orElseThrow(() -> missing(name));
    if (text.isEmpty()) {
      throw invalid(name, "is empty");
    }
    return text;
  }

  public Optional<String> findText(String name) {
    return typed(name, "a string", JsonNode::isTextual).map(JsonNode::textValue);
  }

  /** A string that passes the rule of {@link Names}. */
  public Optional<String> findName(String name) {
    return findText(name).map(text -> Names.require(path(name), text));
  }

  /** A remark for people, as it may be kept: short, storable as text, its credentials masked. */
  public Optional<String> findRemark(String name) {
    Optional<String> remark = findText(name).map(String::strip).filter(text -> !text.isEmpty());
    if (remark.isPresent() && remark.get().length() > MAX_REMARK) {
      throw ProblemCode.LIMIT_EXCEEDED.because(
          path(name) + " is longer than the limit of " + MAX_REMARK + " characters");
    }
    if (remark.isPresent()
        && remark
            .get()
            .codePoints()
            .anyMatch(c -> c == 0 || Character.getType(c) == Character.SURROGATE)) {
      throw invalid(name, "holds a NUL or a lone surrogate");
    }
    return remark.map(Scan::maskText);
  }

  public Optional<Instant> findTime(String name) {
    return findText(name).map(text -> Timestamps.parse(path(name), text));
  }

  public Optional<Boolean> findBoolean(String name) {
    return typed(name, "true or false", JsonNode::isBoolean).map(JsonNode::booleanValue);
  }

  public Optional<BigDecimal> findNumber(String name) {
    return typed(name, "a number", JsonNode::isNumber).map(JsonNode::decimalValue);
  }

  public Optional<Long> findWhole(String name, long min, long max) {
    Optional<JsonNode> number = typed(name, "a whole number", JsonNode::isNumber);
    if (number.isPresent() && !isWholeBetween(number.get(), min, max)) {
      throw invalid(name, "must be a whole number from " + min + " to " + max);
    }
    return number.map(JsonNode::longValue);
  }

  /** The constant that is spelt in lower case by the member's value. */
  public <E extends Enum<E>> Optional<E> findChoice(String name, Class<E> choices) {
    return findText(name).map(text -> Choices.parse(path(name), text, choices));
  }

  /** The items of a list, none if it is absent. */
  public List<JsonNode> items(String name, int max) {
    Optional<JsonNode> list = typed(name, "a list", JsonNode::isArray);
    if (list.isPresent() && list.get().size() > max) {
      throw ProblemCode.LIMIT_EXCEEDED.because(
          path(name) + " has more than the limit of " + max + " items");
    }
    return list.map(items -> items.valueStream().toList()).orElse(List.of());
  }

  public List<String> texts(String name, int max) {
    return each(
        name,
        max,
        (path, item) -> {
          if (!item.isTextual()) {
            throw mistyped(path, "a string", item);
          }
          return item.textValue();
        });
  }

  /** A list of strings that pass the rule of {@link Names}, each once. */
  public List<String> names(String name, int max) {
    return texts(name, max).stream()
        .map(text -> Names.require("an entry of " + path(name), text))
        .distinct()
        .toList();
  }

  public List<Members> objects(String name, int max) {
    return each(name, max, Members::nested);
  }

  public Problem missing(String name) {
    return invalid(name, "is missing");
  }

  private <T> List<T> each(String name, int max, BiFunction<String, JsonNode, T> read) {
    List<T> values = new ArrayList<>();
    for (JsonNode item : items(name, max)) {
      values.add(read.apply(path(name) + "[" + values.size() + "]", item));
    }
    return List.copyOf(values);
  }

  private Optional<JsonNode> typed(String name, String type, Predicate<JsonNode> hasType) {
    Optional<JsonNode> value = find(name);
    if (value.isPresent() && !hasType.test(value.get())) {
      throw mistyped(path(name), type, value.get());
    }
    return value;
  }

  private static boolean isWholeBetween(JsonNode number, long min, long max) {
    return number.canConvertToExactIntegral()
        && number.canConvertToLong()
        && number.longValue() >= min
        && number.longValue() <= max;
  }

  private static Members nested(String path, JsonNode value) {
    if (value instanceof ObjectNode object) {
      return new Members(object, path + ".");
    }
    throw mistyped(path, "an object", value);
  }

  private static Problem mistyped(String path, String wanted, JsonNode found) {
    String actual =
        switch (found.getNodeType()) {
          case ARRAY -> "a list";
          case OBJECT -> "an object";
          case STRING -> "a string";
          case NUMBER -> "a number";
          default -> found.asText();
        };
    return ProblemCode.INVALID.because(path + " must be " + wanted + ", not " + actual);
  }
}
