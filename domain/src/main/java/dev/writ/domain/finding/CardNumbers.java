package dev.writ.domain.finding;

import java.util.BitSet;
import java.util.List;

/** Payment card numbers: a known issuer's prefix and length, and a Luhn check digit. */
final class CardNumbers {
  /** The numbers whose first four digits lie in a range. */
  private record Issuer(int from, int to, List<Integer> lengths) {}

  private static final int MIN_DIGITS = 14;
  private static final int MAX_DIGITS = 19;

  // Nothing starts with 1, as timestamps do, and nothing has the 13 digits of a bar code.
  private static final List<Issuer> ISSUERS =
      List.of(
          new Issuer(2200, 2204, List.of(16)), // Mir
          new Issuer(2221, 2720, List.of(16)), // Mastercard
          new Issuer(3000, 3059, List.of(14, 16)), // Diners Club
          new Issuer(3400, 3499, List.of(15)), // American Express
          new Issuer(3528, 3589, List.of(16, 19)), // JCB
          new Issuer(3600, 3699, List.of(14, 16)), // Diners Club
          new Issuer(3700, 3799, List.of(15)), // American Express
          new Issuer(3800, 3999, List.of(14, 16)), // Diners Club
          new Issuer(4000, 4999, List.of(16, 19)), // Visa
          new Issuer(5100, 5599, List.of(16)), // Mastercard
          new Issuer(6011, 6011, List.of(16, 19)), // Discover
          new Issuer(6200, 6299, List.of(16, 17, 18, 19)), // UnionPay
          new Issuer(6440, 6599, List.of(16, 19)), // Discover
          new Issuer(6759, 6763, List.of(16, 18, 19))); // Maestro

  private CardNumbers() {}

  /** Whether a card number starts anywhere but at the positions in {@code except}. */
  static boolean occurIn(String text, BitSet except) {
    for (int i = 0; i + MIN_DIGITS <= text.length(); i++) {
      if (Chars.isDigit(text.charAt(i))
          && Chars.startsWord(text, i)
          && !isDecimalPoint(text, i - 1)
          && !except.get(i)
          && startsAt(text, i)) {
        return true;
      }
    }
    return false;
  }

  static boolean isCardNumber(CharSequence digits) {
    if (digits.length() < MIN_DIGITS || digits.length() > MAX_DIGITS) {
      return false;
    }
    int prefix = Integer.parseInt(digits, 0, 4, 10);
    for (Issuer issuer : ISSUERS) {
      if (prefix >= issuer.from() && prefix <= issuer.to()) {
        return issuer.lengths().contains(digits.length()) && passesLuhn(digits);
      }
    }
    return false;
  }

  /**
   * Reads one run of digits, or groups as cards print them: four digits, then four to six at a
   * time, then the rest. Other groupings are UUIDs, telephone numbers and lists.
   */
  private static boolean startsAt(String text, int start) {
    var digits = new StringBuilder(MAX_DIGITS + 1);
    int i = start;
    while (true) {
      int groupStart = i;
      while (Chars.isDigit(Chars.at(text, i)) && digits.length() <= MAX_DIGITS) {
        digits.append(text.charAt(i++));
      }
      int size = i - groupStart;
      boolean first = groupStart == start;
      char next = Chars.at(text, i);
      if (Chars.isLetterOrDigit(next) || isDecimalPoint(text, i) || (!first && size > 6)) {
        return false;
      }
      if (isCardNumber(digits)) {
        return true;
      }
      if ((first ? size != 4 : size < 4) || !(next == '-' || Chars.isSpace(next))) {
        return false;
      }
      i++;
    }
  }

  private static boolean isDecimalPoint(String text, int index) {
    return Chars.at(text, index) == '.'
        && Chars.isDigit(Chars.at(text, index - 1))
        && Chars.isDigit(Chars.at(text, index + 1));
  }

  private static boolean passesLuhn(CharSequence digits) {
    int sum = 0;
    for (int i = 0; i < digits.length(); i++) {
      int digit = digits.charAt(digits.length() - 1 - i) - '0';
      int weighted = i % 2 == 0 ? digit : digit * 2;
      sum += weighted / 10 + weighted % 10;
    }
    return sum % 10 == 0;
  }
}
