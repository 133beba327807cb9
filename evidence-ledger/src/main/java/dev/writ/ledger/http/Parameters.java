package dev.writ.ledger.http;

import dev.writ.domain.problem.Problem;
import dev.writ.domain.problem.ProblemCode;
import jakarta.ws.rs.core.UriInfo;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads path and query parameters, with refusals that name them. */
public final class Parameters {
  private static final int DEFAULT_PAGE = 100;
  private static final int MAX_PAGE = 1000;

  private Parameters() {}

  /**
   * Refuses unknown and repeated parameters. A misspelt filter that was ignored would show more
   * than was asked for, and look like the answer.
   */
  public static void only(UriInfo uri, String... known) {
    List<String> names = List.of(known);
    uri.getQueryParameters()
        .forEach(
            (name, values) -> {
              if (!names.contains(name)) {
                throw ProblemCode.INVALID.because(
                    Problem.quote(name)
                        + " is not a parameter of this route; it takes "
                        + (names.isEmpty() ? "none" : String.join(", ", names)));
              }
              if (values.size() > 1 || values.stream().anyMatch(String::isEmpty)) {
                throw ProblemCode.INVALID.because(name + " must have exactly one value");
              }
            });
  }

  public static long whole(String name, String text, long min, long max) {
    try {
      long value = Long.parseLong(text);
      if (value >= min && value <= max) {
        return value;
      }
    } catch (NumberFormatException notANumber) {
      // Refused below, in the same words as a number out of range.
    }
    throw ProblemCode.INVALID.because(
        "%s must be a whole number from %d%s, not %s"
            .formatted(
                name, min, max == Long.MAX_VALUE ? " up" : " to " + max, Problem.quote(text)));
  }

  public static long index(String name, String text) {
    return whole(name, text, 0, Long.MAX_VALUE);
  }

  public static int pageSize(@Nullable String limit) {
    return limit == null ? DEFAULT_PAGE : (int) whole("limit", limit, 1, MAX_PAGE);
  }

  public static boolean flag(String name, @Nullable String text) {
    if (text != null && !text.equals("true") && !text.equals("false")) {
      throw ProblemCode.INVALID.because(
          name + " must be true or false, not " + Problem.quote(text));
    }
    return "true".equals(text);
  }
}
