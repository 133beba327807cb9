package dev.writ.cli.command;

import dev.writ.client.Money;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Money as people type it. */
public final class Amounts {
  private static final Pattern MONEY = Pattern.compile("([0-9]*\\.?[0-9]+) ?([A-Za-z]{3})");

  private Amounts() {}

  /** Such as {@code 2.50EUR}. A comma is refused, since 1,500 is two different amounts. */
  public static Money money(String option, String text) {
    Matcher match = MONEY.matcher(text.strip());
    if (!match.matches()) {
      throw Failure.usage(
          option + " takes an amount and its currency, such as 2.50EUR, not '" + text + "'");
    }
    return Money.of(match.group(1), match.group(2).toUpperCase(Locale.ROOT));
  }
}
