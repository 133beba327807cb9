package dev.writ.domain.finding;

import java.util.BitSet;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Tokens that their issuers made recognisable.
 *
 * <p>A pattern is tried only where a word starts with its prefix. To keep the scan linear, it must
 * fail within a fixed number of characters, or else match all that it has read.
 */
final class TokenShapes {
  private record Shape(String prefix, Pattern rest) {}

  private static final List<Shape> SHAPES =
      Stream.of(
              // Writ
              shapes("[0-9a-f]{16}_[\\w-]{43}", "writ_"),
              // AWS
              shapes("[A-Z0-9]{16}(?![A-Za-z0-9])", "AKIA", "ASIA"),
              // GitHub
              shapes("[A-Za-z0-9]{36,}+", "ghp_", "gho_", "ghu_", "ghs_", "ghr_"),
              shapes("\\w{36,}+", "github_pat_"),
              // GitLab
              shapes("[\\w-]{20}[\\w.-]*+", "glpat-", "gldt-", "glrt-", "glptt-"),
              // Slack
              shapes(
                  "[0-9][A-Za-z0-9-]{9,}+",
                  "xoxa-",
                  "xoxb-",
                  "xoxe-",
                  "xoxp-",
                  "xoxr-",
                  "xoxs-",
                  "xapp-"),
              shapes("[A-Za-z0-9/]{24,}+", "hooks.slack.com/services/"),
              // Stripe
              shapes("[A-Za-z0-9]{16,}+", "sk_live_", "sk_test_", "rk_live_", "rk_test_"),
              shapes("[A-Za-z0-9+/=]{24,}+", "whsec_"),
              // OpenAI and Anthropic. The bare prefix also starts ordinary hyphenated names.
              shapes("[\\w-]{20,}+", "sk-proj-", "sk-svcacct-", "sk-admin-", "sk-ant-"),
              shapes("[A-Za-z0-9]{20}[\\w-]*+", "sk-"),
              // Google
              shapes("[\\w-]{35}(?![\\w+/-])", "AIza"),
              shapes("[\\w-]{20}[\\w.-]*+", "ya29.", "GOCSPX-"),
              // npm
              shapes("[A-Za-z0-9]{36,}+", "npm_"),
              // A signed or encrypted JWT. It may fail late, so it starts only where a run of its
              // alphabet starts, and no run is read more than twice.
              shapes(
                  "(?<![_-]eyJ)[\\w-]{8,}+\\.[\\w-]*+\\.[\\w-]*+(?:\\.[\\w-]++\\.[\\w-]++)?+",
                  "eyJ"))
          .flatMap(List::stream)
          .toList();

  private static final List<List<Shape>> BY_FIRST_CHARACTER =
      IntStream.range(0, 128)
          .mapToObj(c -> SHAPES.stream().filter(shape -> shape.prefix().charAt(0) == c).toList())
          .toList();

  private TokenShapes() {}

  static void mark(String text, BitSet found) {
    int i = 0;
    while (i < text.length()) {
      int end = Chars.isLetter(text.charAt(i)) && Chars.startsWord(text, i) ? end(text, i) : i;
      if (end > i) {
        found.set(i, end);
      }
      i = Math.max(end, i + 1);
    }
  }

  /** The end of the token that starts here, or {@code start} if none does. */
  private static int end(String text, int start) {
    for (Shape shape : BY_FIRST_CHARACTER.get(text.charAt(start))) {
      if (text.startsWith(shape.prefix(), start)) {
        Matcher rest = shape.rest().matcher(text).useTransparentBounds(true);
        if (rest.region(start + shape.prefix().length(), text.length()).lookingAt()) {
          return rest.end();
        }
      }
    }
    return start;
  }

  private static List<Shape> shapes(String rest, String... prefixes) {
    Pattern pattern = Pattern.compile(rest);
    return Stream.of(prefixes).map(prefix -> new Shape(prefix, pattern)).toList();
  }
}
