package dev.writ.identity.key;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.writ.evidence.tree.Hash;
import java.security.SecureRandom;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** An API key as its holder presents it. It never prints itself. */
public final class KeySecret {
  private static final Pattern FORM = Pattern.compile("writ_([0-9a-f]{16})_[A-Za-z0-9_-]{43}");
  private static final SecureRandom RANDOM = new SecureRandom();

  private final String id;
  private final String text;

  private KeySecret(String id, String text) {
    this.id = id;
    this.text = text;
  }

  public static KeySecret generate() {
    String id = HexFormat.of().formatHex(random(8));
    String secret = Base64.getUrlEncoder().withoutPadding().encodeToString(random(32));
    return new KeySecret(id, "writ_" + id + "_" + secret);
  }

  public static Optional<KeySecret> parse(String text) {
    Matcher form = FORM.matcher(text);
    return form.matches() ? Optional.of(new KeySecret(form.group(1), text)) : Optional.empty();
  }

  /** The public part, by which the key is listed, revoked and named in evidence. */
  public String id() {
    return id;
  }

  public String reveal() {
    return text;
  }

  Hash hash() {
    return Hash.sha256(text.getBytes(UTF_8));
  }

  @Override
  public String toString() {
    return "key " + id;
  }

  private static byte[] random(int length) {
    byte[] bytes = new byte[length];
    RANDOM.nextBytes(bytes);
    return bytes;
  }
}
