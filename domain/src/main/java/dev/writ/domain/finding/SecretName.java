package dev.writ.domain.finding;

import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** What a name says about its value, whatever its letter case and punctuation. */
enum SecretName {
  ORDINARY,
  SECRET,
  /** A "token" may as well be a word or a currency. */
  SECRET_IF_OPAQUE,
  /** "PWD" is also the working directory. */
  SECRET_UNLESS_PATH;

  /** Only the end of a name counts: db_password is one, password_policy is not. */
  private static final int SIGNIFICANT_LENGTH = 48;

  private static final int MIN_OPAQUE_LENGTH = 20;

  private static final List<String> ENDINGS =
      List.of(
          "password",
          "passwords",
          "passwd",
          "passphrase",
          "passwordconfirm",
          "passwordconfirmation",
          "secret",
          "secretkey",
          "secretvalue",
          "secretaccesskey",
          "apikey",
          "apikeys",
          "privatekey",
          "accountkey",
          "signingkey",
          "encryptionkey",
          "accesstoken",
          "refreshtoken",
          "authtoken",
          "apitoken",
          "sessiontoken",
          "bearertoken");
  private static final Set<String> HEADERS =
      Set.of(
          "authorization",
          "proxyauthorization",
          "httpauthorization",
          "xauthorization",
          "authorizationheader");
  private static final List<String> HARMLESS_TOKENS =
      List.of(
          "page",
          "paging",
          "pagination",
          "next",
          "prev",
          "continuation",
          "cursor",
          "sync",
          "resume",
          "idempotency",
          "request",
          "client",
          "progress");
  private static final Pattern PLACEHOLDER =
      Pattern.compile(
          "(?i)\\s*+|\\*++|true|false|null|none|\\$\\{\\w++}|" + Pattern.quote(Mask.MARKER));

  static SecretName of(String name) {
    return endingAt(name, 0, name.length());
  }

  /** For a member of an object named "page", whose "token" is a position in a list. */
  static SecretName inPage(String name) {
    SecretName meaning = of(name);
    return meaning == SECRET_IF_OPAQUE ? ORDINARY : meaning;
  }

  static SecretName endingAt(String text, int start, int end) {
    String name = letters(text, Math.max(start, end - SIGNIFICANT_LENGTH), end);
    for (String ending : ENDINGS) {
      if (name.endsWith(ending)) {
        return SECRET;
      }
    }
    if (HEADERS.contains(name)) {
      return SECRET;
    }
    if (name.endsWith("token") && HARMLESS_TOKENS.stream().noneMatch(name::contains)) {
      return SECRET_IF_OPAQUE;
    }
    return name.endsWith("pwd") ? SECRET_UNLESS_PATH : ORDINARY;
  }

  /** For a value that goes by two names. */
  SecretName or(SecretName other) {
    return this == ORDINARY || other == SECRET ? other : this;
  }

  boolean holdsSecret(String value) {
    return switch (this) {
      case ORDINARY -> false;
      case SECRET -> !PLACEHOLDER.matcher(value).matches();
      case SECRET_IF_OPAQUE ->
          value.length() >= MIN_OPAQUE_LENGTH
              && value.indexOf(' ') < 0
              && SECRET.holdsSecret(value);
      case SECRET_UNLESS_PATH -> !value.startsWith("/") && SECRET.holdsSecret(value);
    };
  }

  private static String letters(String text, int start, int end) {
    var letters = new StringBuilder(end - start);
    for (int i = start; i < end; i++) {
      if (Chars.isLetter(text.charAt(i))) {
        letters.append(Character.toLowerCase(text.charAt(i)));
      }
    }
    return letters.toString();
  }
}
