package dev.writ.cli.log;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.writ.cli.shell.Quantities;
import dev.writ.cli.shell.Text;
import java.math.BigDecimal;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Short phrases from the parts of a record's body. A part holds what a caller sent and may have
 * been erased, so whatever is absent or odd gives an empty phrase.
 */
final class Parts {
  static final int VALUE_LENGTH = 60;

  private static final int MAX_DIGITS = 120;
  private static final Pattern DECIMAL = Pattern.compile("[0-9]{1,15}(\\.[0-9]{1,40})?");

  private Parts() {}

  static String text(JsonNode part, String pointer) {
    return Text.clip(part.at(pointer).asText(""), VALUE_LENGTH);
  }

  /** The text with words around it, if there is any. */
  static String around(String before, String text, String after) {
    return text.isEmpty() ? "" : before + text + after;
  }

  /** The phrases that are not empty. */
  static String join(String separator, String... phrases) {
    return Stream.of(phrases).filter(phrase -> !phrase.isEmpty()).collect(joining(separator));
  }

  static String list(JsonNode items) {
    return Text.clip(
        items.valueStream().map(JsonNode::asText).collect(joining(", ")), VALUE_LENGTH);
  }

  /** A number that is short enough to be written out, which 1e999999 is not. */
  static Optional<BigDecimal> number(JsonNode part, String pointer) {
    JsonNode value = part.at(pointer);
    return Optional.of(value.asText())
        .filter(text -> value.isNumber() || DECIMAL.matcher(text).matches())
        .map(BigDecimal::new)
        .filter(n -> n.precision() + Math.abs((long) n.scale()) <= MAX_DIGITS);
  }

  static String count(JsonNode part, String pointer, String noun) {
    return number(part, pointer).map(n -> Text.count(n.longValue(), noun)).orElse("");
  }

  /** From {@code {"amount", "currency"}}. */
  static String money(JsonNode part, String pointer) {
    return number(part, pointer + "/amount")
        .map(amount -> Quantities.amount(amount) + " " + text(part, pointer + "/currency"))
        .orElse("");
  }

  /** From amounts by currency. */
  static String costs(JsonNode costs) {
    return costs
        .propertyStream()
        .flatMap(
            cost ->
                number(cost.getValue(), "")
                    .map(amount -> Quantities.amount(amount) + " " + cost.getKey())
                    .stream())
        .collect(joining(" + "));
  }

  /** From a budget or a reservation. */
  static String limits(JsonNode limits, String separator) {
    return join(
        separator,
        money(limits, "/cost"),
        count(limits, "/tokens", "token"),
        count(limits, "/steps", "step"));
  }
}
