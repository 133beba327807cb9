package dev.writ.domain.finding;

import java.util.BitSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds values that a text gives a secret's name: in a query, a header, a script, JSON or YAML. */
final class Assignments {
  /** How far to look for a name, or across padding. It bounds the work done at each sign. */
  private static final int REACH = 48;

  /** What lies between the sign and the value: the rest of :=, => or ==, a quote, a scheme. */
  private static final Pattern LEAD_IN =
      Pattern.compile(
          "(?i)(?:[=>](?=[ \"']))?+[ \\t]{0,48}+(\\\\?[\"'`])?+((?:bearer|basic|token) {1,8}+)?+");

  private Assignments() {}

  static void mark(String text, BitSet found) {
    int i = 0;
    while (i < text.length()) {
      char c = text.charAt(i);
      SecretName name = c == '=' || c == ':' ? nameBefore(text, i) : SecretName.ORDINARY;
      i = name == SecretName.ORDINARY ? i + 1 : markValue(text, i, name, found);
    }
  }

  private static SecretName nameBefore(String text, int sign) {
    int end = sign;
    while (sign - end < REACH && isPadding(Chars.at(text, end - 1))) {
      end--;
    }
    int start = end;
    while (end - start < REACH && isNameCharacter(Chars.at(text, start - 1))) {
      start--;
    }
    // In arn:aws:...:secret:NAME, the colons only separate the parts of an identifier.
    boolean segment = text.charAt(sign) == ':' && Chars.at(text, start - 1) == ':';
    return segment || start == end ? SecretName.ORDINARY : SecretName.endingAt(text, start, end);
  }

  /** Marks the value after a sign if it is a secret, and says where the scan goes on. */
  private static int markValue(String text, int sign, SecretName name, BitSet found) {
    Matcher leadIn = LEAD_IN.matcher(text).region(sign + 1, text.length());
    if (!leadIn.lookingAt()) {
      return sign + 1;
    }
    String quote = leadIn.group(1);
    int start = leadIn.end();
    int end = quote == null ? bareEnd(text, start) : quotedEnd(text, start, quote);
    boolean mayBeProse = text.charAt(sign) == ':' && quote == null && leadIn.group(2) == null;
    if (name.holdsSecret(text.substring(start, end))
        && !(mayBeProse && startsSentence(text, start, end))) {
      found.set(start, end);
      return end;
    }
    // Quoted text is read again for what it holds. That stays linear: it ends at the next such
    // quote.
    return quote == null ? end : start;
  }

  private static int quotedEnd(String text, int start, String quote) {
    int i = start;
    while (i < text.length() && !text.startsWith(quote, i) && text.charAt(i) != '\n') {
      i += quote.length() == 1 && text.charAt(i) == '\\' ? 2 : 1;
    }
    return Math.min(i, text.length());
  }

  private static int bareEnd(String text, int start) {
    int i = start;
    while (Chars.at(text, i) > ' ' && text.charAt(i) != '"' && !startsNextPair(text, i)) {
      i++;
    }
    return i;
  }

  /** A password may hold a separator, so one ends the value only before another name or a gap. */
  private static boolean startsNextPair(String text, int separator) {
    if ("&;,".indexOf(text.charAt(separator)) < 0) {
      return false;
    }
    int i = separator + 1;
    while (isNameCharacter(Chars.at(text, i))) {
      i++;
    }
    return i == separator + 1
        ? Chars.at(text, i) <= ' ' || text.charAt(i) == '"'
        : Chars.at(text, i) == '=';
  }

  /** As in "Forgot your password: follow the link": a plain word, with another after it. */
  private static boolean startsSentence(String text, int start, int end) {
    for (int i = start; i < end; i++) {
      char c = text.charAt(i);
      if (!(i == start ? Character.isLetter(c) : Character.isLowerCase(c))) {
        return false;
      }
    }
    return Chars.at(text, end) == ' ' && Character.isLetter(Chars.at(text, end + 1));
  }

  private static boolean isPadding(char c) {
    return c == ' ' || c == '\t' || c == '\\' || c == ']' || Chars.isQuote(c);
  }

  private static boolean isNameCharacter(char c) {
    return Chars.isLetterOrDigit(c) || c == '_' || c == '-' || c == '.';
  }
}
