package dev.writ.domain.json;

import dev.writ.domain.problem.Problem;
import dev.writ.domain.problem.ProblemCode;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** Enum constants are spelt in lower case everywhere outside Java. */
public final class Choices {
  private Choices() {}

  public static String spell(Enum<?> choice) {
    return choice.name().toLowerCase(Locale.ROOT);
  }

  public static <E extends Enum<E>> E parse(String member, String text, Class<E> type) {
    List<E> choices = List.of(type.getEnumConstants());
    for (E choice : choices) {
      if (spell(choice).equals(text)) {
        return choice;
      }
    }
    String known = choices.stream().map(Choices::spell).collect(Collectors.joining(", "));
    throw ProblemCode.INVALID.because(
        member + " must be one of " + known + ", not " + Problem.quote(text));
  }
}
