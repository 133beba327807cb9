package dev.writ.policy.opa;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.security.SecureRandom;
import java.util.HexFormat;

/**
 * How Writ and one server know each other.
 *
 * @param token never leaves this JVM but in a request; the server holds only its digest
 * @param serverName what the server says when it refuses a request; no secret
 */
record Credentials(String token, String serverName) {
  private static final SecureRandom RANDOM = new SecureRandom();

  static Credentials random() {
    return new Credentials(randomHex(), "writ-" + randomHex());
  }

  String tokenDigest() {
    try {
      return HexFormat.of()
          .formatHex(MessageDigest.getInstance("SHA-256").digest(token.getBytes(UTF_8)));
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every JVM has SHA-256", e);
    }
  }

  @Override
  public String toString() {
    return serverName;
  }

  private static String randomHex() {
    byte[] bytes = new byte[24];
    RANDOM.nextBytes(bytes);
    return HexFormat.of().formatHex(bytes);
  }
}
