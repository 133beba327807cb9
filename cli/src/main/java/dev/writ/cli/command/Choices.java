package dev.writ.cli.command;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Options that take one of a few words, in any letter case. */
public final class Choices {
  private Choices() {}

  public static <E extends Enum<E>> E parse(String option, String text, List<E> choices) {
    List<String> words =
        choices.stream().map(choice -> choice.name().toLowerCase(Locale.ROOT)).toList();
    int place = words.indexOf(text.toLowerCase(Locale.ROOT));
    if (place < 0) {
      int last = words.size() - 1;
      throw Failure.usage(
          "%s takes %s or %s, not '%s'"
              .formatted(option, String.join(", ", words.subList(0, last)), words.get(last), text));
    }
    return choices.get(place);
  }

  public static <E extends Enum<E>> E parse(String option, String text, Class<E> type) {
    return parse(option, text, Stream.of(type.getEnumConstants()).toList());
  }
}
