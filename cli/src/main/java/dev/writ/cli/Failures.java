package dev.writ.cli;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.writ.cli.command.ApiKeys;
import dev.writ.cli.command.Failure;
import dev.writ.cli.shell.Style;
import dev.writ.cli.shell.Terminal;
import dev.writ.client.PolicyFault;
import dev.writ.client.ProblemException;
import dev.writ.client.UnreachableException;
import dev.writ.client.WritException;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.TypeConversionException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Says what went wrong, for people on standard error or for programs on standard output. */
final class Failures {
  private Failures() {}

  static Failure explain(Throwable cause) {
    if (cause instanceof Failure failure) {
      return failure;
    } else if (cause instanceof ParameterException usage) {
      return usage(usage);
    } else if (cause instanceof ProblemException refusal) {
      return Failure.refused(refusal.problem());
    } else if (cause instanceof UnreachableException) {
      return new Failure("unreachable", message(cause))
          .hint("Start one with 'writ serve', or check WRIT_URL.");
    } else if (cause instanceof WritException) {
      return new Failure("unexpected_answer", message(cause));
    } else if (cause instanceof IllegalArgumentException) {
      return Failure.usage(message(cause));
    } else if (cause instanceof IOException) {
      return new Failure("io", message(cause));
    } else if (cause instanceof OutOfMemoryError) {
      return new Failure("internal", "out of memory")
          .hint("Allow more with JAVA_TOOL_OPTIONS=-Xmx2g.");
    }
    return new Failure("internal", "a fault in Writ: " + cause);
  }

  static void print(Failure failure, Terminal terminal, boolean json) {
    String message = ApiKeys.hide(message(failure));
    if (json) {
      ObjectNode document = JsonNodeFactory.instance.objectNode();
      ObjectNode error =
          document.putObject("error").put("code", failure.code()).put("message", message);
      failure.status().ifPresent(status -> error.put("status", status));
      failure.hint().ifPresent(hint -> error.put("hint", hint));
      for (PolicyFault fault : failure.faults()) {
        error
            .withArrayProperty("errors")
            .addObject()
            .put("file", fault.file())
            .put("line", fault.line())
            .put("message", fault.message());
      }
      terminal.json(document);
    } else {
      failure.faults().forEach(fault -> printFault(fault, terminal));
      terminal.note(Style.BAD.of("writ: "), message);
      failure.hint().ifPresent(terminal::note);
    }
  }

  /** In the form that editors jump to. Further lines are indented, so none can pass for a fault. */
  private static void printFault(PolicyFault fault, Terminal terminal) {
    String place =
        fault.file().isEmpty()
            ? ""
            : fault.file() + (fault.line() > 0 ? ":" + fault.line() : "") + ": ";
    for (String line : fault.message().split("\n", -1)) {
      terminal.note(Style.STRONG.of(place), line);
      place = "    ";
    }
  }

  private static Failure usage(ParameterException cause) {
    String name = cause.getCommandLine().getCommandSpec().qualifiedName();
    String hint = "See '" + name + " --help'.";
    String message = message(cause);
    if (cause.getArgSpec() != null && cause.getCause() instanceof TypeConversionException) {
      String what =
          cause.getArgSpec() instanceof OptionSpec option
              ? option.longestName()
              : cause.getArgSpec().paramLabel();
      message = what + ": " + message(cause.getCause()).replace("not a long", "not a whole number");
    } else if (cause instanceof UnmatchedArgumentException unmatched) {
      String word = unmatched.getUnmatched().get(0);
      message = "'" + name + "' does not take '" + word + "'";
      List<String> near = unmatched.getSuggestions();
      hint = near.isEmpty() ? hint : "Did you mean '" + near.get(0) + "'? " + hint;
    }
    return Failure.usage(message).hint(hint);
  }

  private static String message(Throwable cause) {
    return Objects.requireNonNullElse(cause.getMessage(), cause.toString());
  }
}
