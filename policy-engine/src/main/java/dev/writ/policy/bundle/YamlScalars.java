package dev.writ.policy.bundle;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * The unquoted words and numbers that OPA reads otherwise than their author may have meant. OPA
 * follows YAML 1.1, keeps fractions in 64 bits, and turns each key into text after resolving it.
 * Dates and times of day stay text there, and so need no rule.
 */
final class YamlScalars {
  private static final Set<String> YES_OR_NO = Set.of("y", "n", "yes", "no", "on", "off");
  private static final Set<String> KEYWORDS = Set.of("true", "false", "null");
  private static final Pattern KEYWORD_SPELLINGS =
      Pattern.compile("[Tt]rue|TRUE|[Ff]alse|FALSE|[Nn]ull|NULL");
  private static final Pattern INTEGER = Pattern.compile("0|-?[1-9][0-9]*");
  private static final Pattern DECIMAL =
      Pattern.compile("-?((0|[1-9][0-9]*+)(\\.[0-9]*+)?|\\.[0-9]++)([eE][-+]?[0-9]++)?");
  private static final Pattern NUMBER_TO_OPA =
      Pattern.compile(
          "[-+]?(0x[0-9a-f]++|0o[0-7]++|0b[-+]?[01]++|\\.inf|\\.nan"
              + "|([0-9]++(\\.[0-9]*+)?|\\.[0-9]++)(e[-+]?[0-9]++)?)");

  /** A no-break or other odd space where a plain one would have been syntax. */
  static final Pattern FALSE_SPACE =
      Pattern.compile("(?m)(^ *+-?|:)[\\p{Zs}\\x{200B}&&[^ ]]|[\\p{Zs}\\x{200B}&&[^ ]]$");

  static final String FALSE_SPACE_FAULT =
      "this line holds a no-break or other special space, which YAML reads as a letter; retype it";

  private static final int LONGEST_EXACT_NUMBER = 400;

  private YamlScalars() {}

  /** What is wrong with an unquoted value, and the mend. */
  static Optional<String> faultOfValue(String text) {
    if (FALSE_SPACE.matcher(text).find()) {
      return Optional.of(FALSE_SPACE_FAULT);
    }
    String lowerCase = text.toLowerCase(Locale.ROOT);
    if (YES_OR_NO.contains(lowerCase)) {
      boolean yes = lowerCase.startsWith("y") || lowerCase.equals("on");
      return Optional.of(
          "%1$s could be text or a boolean; write \"%1$s\" in quotes for the text, or %2$s"
              .formatted(text, yes));
    }
    if (KEYWORDS.contains(lowerCase) && !KEYWORD_SPELLINGS.matcher(text).matches()) {
      return Optional.of(
          "OPA would read %1$s as text; write %2$s, or \"%1$s\" in quotes"
              .formatted(text, lowerCase));
    }
    if (DECIMAL.matcher(text).matches()) {
      return isKeptExactly(text)
          ? Optional.empty()
          : Optional.of(
              "OPA cannot read %1$s exactly from YAML; write \"%1$s\" in quotes, or use data.json"
                  .formatted(text));
    }
    return isNumberToOpa(lowerCase)
        ? Optional.of(
            ("%1$s could be text or a number; write \"%1$s\" in quotes for the text, or the number"
                    + " in decimal digits without a leading zero, plus sign or underscore")
                .formatted(text))
        : Optional.empty();
  }

  /** What is wrong with an unquoted key: it must reach the policy as it is written. */
  static Optional<String> faultOfKey(String text) {
    if (FALSE_SPACE.matcher(text).find()) {
      return Optional.of(FALSE_SPACE_FAULT);
    }
    String lowerCase = text.toLowerCase(Locale.ROOT);
    boolean resolved =
        YES_OR_NO.contains(lowerCase)
            || KEYWORDS.contains(lowerCase)
            || text.isEmpty()
            || text.equals("~")
            || isNumberToOpa(lowerCase);
    boolean unchanged =
        text.equals("true")
            || text.equals("false")
            || (text.length() < 19 && INTEGER.matcher(text).matches());
    return resolved && !unchanged
        ? Optional.of(
            "OPA would not keep the key %1$s as written; write \"%1$s\" in quotes".formatted(text))
        : Optional.empty();
  }

  private static boolean isNumberToOpa(String lowerCase) {
    return !lowerCase.startsWith("_")
        && NUMBER_TO_OPA.matcher(lowerCase.replace("_", "")).matches();
  }

  private static boolean isKeptExactly(String decimal) {
    if (decimal.length() > LONGEST_EXACT_NUMBER) {
      return false;
    }
    if (INTEGER.matcher(decimal).matches()) {
      BigInteger integer = new BigInteger(decimal);
      return integer.bitLength() <= (integer.signum() < 0 ? 63 : 64);
    }
    try {
      // OPA keeps the shortest decimal that names the same double, which has at most 17 digits.
      BigDecimal written = new BigDecimal(decimal);
      BigDecimal stored = new BigDecimal(written.doubleValue());
      for (int digits = 1; digits <= 17; digits++) {
        BigDecimal kept = stored.round(new MathContext(digits));
        if (Double.compare(kept.doubleValue(), written.doubleValue()) == 0) {
          return kept.compareTo(written) == 0;
        }
      }
      return false;
    } catch (NumberFormatException pastTheRangeOfADouble) {
      return false;
    }
  }
}
