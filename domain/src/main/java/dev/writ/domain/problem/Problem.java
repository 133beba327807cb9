package dev.writ.domain.problem;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;

/** A refusal whose message is written for the caller. Make one with {@link ProblemCode#because}. */
public final class Problem extends RuntimeException {
  /** A fault at a place in a file that the caller sent; line 0 means the file as a whole. */
  public record FileError(String file, int line, String message) {}

  private static final int QUOTED_CHARACTERS = 80;

  private final ProblemCode code;
  private final transient List<FileError> errors;

  public Problem(
      ProblemCode code, String detail, List<FileError> errors, @Nullable Throwable cause) {
    super(detail, cause, false, false);
    this.code = code;
    this.errors = List.copyOf(errors);
  }

  /** The problem that a future failed with, if it was one. */
  public static Optional<Problem> behind(Throwable failure) {
    Throwable cause = failure instanceof CompletionException ? failure.getCause() : failure;
    return cause instanceof Problem problem ? Optional.of(problem) : Optional.empty();
  }

  /** A caller's text as it may stand in a message: short, quoted, and without control codes. */
  public static String quote(String text) {
    StringBuilder quoted = new StringBuilder("\"");
    text.codePoints()
        .limit(QUOTED_CHARACTERS)
        .forEach(
            c -> {
              if (Names.isVisible(c)) {
                quoted.appendCodePoint(c);
              } else {
                quoted.append("\\u%04X".formatted(c));
              }
            });
    boolean cut = text.codePointCount(0, text.length()) > QUOTED_CHARACTERS;
    return quoted.append(cut ? "…\"" : "\"").toString();
  }

  public ProblemCode code() {
    return code;
  }

  public String detail() {
    return requireNonNull(getMessage());
  }

  public List<FileError> errors() {
    return errors;
  }
}
