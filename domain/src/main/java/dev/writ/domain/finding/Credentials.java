package dev.writ.domain.finding;

import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.BitSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the characters of a text that belong to a credential. */
final class Credentials {
  private static final String PEM_BEGIN = "-----BEGIN ";
  private static final Pattern PRIVATE_KEY =
      Pattern.compile(PEM_BEGIN + "[A-Z0-9 ]{0,24}PRIVATE KEY[A-Z ]{0,8}-----");
  private static final Pattern PEM_END = Pattern.compile("-----END [A-Z0-9 ]{1,48}+-----");
  private static final Pattern SCHEME_AND_VALUE =
      Pattern.compile("(?i)(?:bearer|(basic))(?: {1,8}+|%20)([\\w.~+/-]{4,}+={0,2}+)");

  private Credentials() {}

  static BitSet locate(String text) {
    var found = new BitSet();
    for (int i = 0; i < text.length(); i++) {
      if (Chars.isLetter(text.charAt(i)) && Chars.startsWord(text, i)) {
        markSchemeValue(text, i, found);
      }
    }
    TokenShapes.mark(text, found);
    Assignments.mark(text, found);
    markPrivateKeys(text, found);
    markUrlPasswords(text, found);
    return found;
  }

  /** A value holds no space, so the values read after different schemes barely overlap. */
  private static void markSchemeValue(String text, int start, BitSet found) {
    char first = text.charAt(start);
    if (first != 'b' && first != 'B') {
      return;
    }
    if (!text.regionMatches(true, start, "bearer", 0, 6)
        && !text.regionMatches(true, start, "basic", 0, 5)) {
      return;
    }
    Matcher match = SCHEME_AND_VALUE.matcher(text).region(start, text.length());
    if (match.lookingAt()) {
      String value = match.group(2);
      if (match.group(1) == null ? isBearerToken(value) : isUserAndPassword(value)) {
        found.set(match.start(2), match.end(2));
      }
    }
  }

  /** Tells a token from the next word of a sentence about bearer bonds. */
  private static boolean isBearerToken(String value) {
    return value.length() >= 20
        || (value.length() >= 8 && value.chars().anyMatch(c -> Chars.isDigit((char) c)));
  }

  private static boolean isUserAndPassword(String base64) {
    try {
      String decoded = new String(Base64.getDecoder().decode(base64), StandardCharsets.UTF_8);
      return decoded.length() > 3
          && decoded.indexOf(':') >= 0
          && decoded.chars().noneMatch(c -> Character.isISOControl(c) || c == 0xFFFD);
    } catch (IllegalArgumentException notBase64) {
      return false;
    }
  }

  /** A key that has lost its last line is hidden up to the end of the text. */
  private static void markPrivateKeys(String text, BitSet found) {
    if (!text.contains(PEM_BEGIN)) {
      return;
    }
    Matcher begin = PRIVATE_KEY.matcher(text);
    Matcher end = PEM_END.matcher(text);
    int from = 0;
    while (begin.find(from)) {
      from = end.find(begin.end()) ? end.end() : text.length();
      found.set(begin.start(), from);
    }
  }

  private static void markUrlPasswords(String text, BitSet found) {
    for (int scheme = text.indexOf("://"); scheme >= 0; scheme = text.indexOf("://", scheme + 3)) {
      int password = -1;
      int host = -1;
      for (int i = scheme + 3; i < text.length() && inAuthority(text.charAt(i)); i++) {
        if (text.charAt(i) == ':' && password < 0) {
          password = i + 1;
        } else if (text.charAt(i) == '@') {
          host = i;
        }
      }
      if (password >= 0 && password < host && !text.startsWith(Mask.MARKER + "@", password)) {
        found.set(password, host);
      }
    }
  }

  private static boolean inAuthority(char c) {
    return c > ' ' && c != '/' && c != '?' && c != '#' && c != '"';
  }
}
