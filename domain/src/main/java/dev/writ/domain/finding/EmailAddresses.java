package dev.writ.domain.finding;

/**
 * E-mail addresses in any script: something, an at sign, and a domain with a dot before letters.
 */
final class EmailAddresses {
  private EmailAddresses() {}

  static boolean occurIn(String text) {
    for (int at = text.indexOf('@'); at >= 0; at = text.indexOf('@', at + 1)) {
      if (endsLocalPart(Chars.at(text, at - 1)) && startsDomain(text, at + 1)) {
        return true;
      }
    }
    return false;
  }

  private static boolean endsLocalPart(char c) {
    return Character.isLetterOrDigit(c) || c == '_' || c == '-' || c == '+';
  }

  /** Stops at the next at sign at the latest, so no character is read twice. */
  private static boolean startsDomain(String text, int start) {
    for (int i = start; ; i++) {
      char c = Chars.at(text, i);
      if (c == '.' && i > start) {
        if (Character.isLetter(Chars.at(text, i + 1))
            && Character.isLetter(Chars.at(text, i + 2))) {
          return true;
        }
      } else if (!Character.isLetterOrDigit(c) && c != '-') {
        return false;
      }
    }
  }
}
