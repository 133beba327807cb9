package dev.writ.domain.finding;

/** ASCII character classes and word boundaries. */
final class Chars {
  private Chars() {}

  /** The character at an index, or NUL outside the text. */
  static char at(String text, int index) {
    return index >= 0 && index < text.length() ? text.charAt(index) : '\0';
  }

  static boolean isDigit(char c) {
    return c >= '0' && c <= '9';
  }

  static boolean isLetter(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
  }

  static boolean isLetterOrDigit(char c) {
    return isLetter(c) || isDigit(c);
  }

  static boolean isQuote(char c) {
    return c == '"' || c == '\'' || c == '`';
  }

  /** A space, as typed or as a web page keeps it from breaking. */
  static boolean isSpace(char c) {
    return c == ' ' || c == '\u00a0' || c == '\u202f';
  }

  /** Whether a word can start here. An escape such as \n or %20 separates words too. */
  static boolean startsWord(String text, int index) {
    return !isLetterOrDigit(at(text, index - 1))
        || at(text, index - 2) == '\\'
        || (at(text, index - 3) == '%' && isDigit(at(text, index - 2)));
  }
}
