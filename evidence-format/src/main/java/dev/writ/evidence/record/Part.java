package dev.writ.evidence.record;

import dev.writ.evidence.json.VerbatimJson;
import dev.writ.evidence.text.Excerpt;
import dev.writ.evidence.tree.Hash;
import java.security.SecureRandom;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One erasable part of a record's body, or the reason why it is not there. */
public sealed interface Part {
  /** What the caller sent. */
  String CONTENT = "content";

  /** What Writ added and decided. */
  String FACTS = "facts";

  int SALT_BYTES = 32;
  int MAX_BYTES = 256 << 20;
  int MAX_NAME_LENGTH = 64;

  /** Returns the name, if it is 1 to 64 lower-case ASCII letters, digits and underscores. */
  static String requireName(String name) {
    boolean valid = !name.isEmpty() && name.length() <= MAX_NAME_LENGTH;
    for (int i = 0; valid && i < name.length(); i++) {
      char c = name.charAt(i);
      valid = (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') || c == '_';
    }
    if (!valid) {
      throw new IllegalArgumentException(Excerpt.of(name) + " cannot be a part's name");
    }
    return name;
  }

  /** The part was destroyed, as the {@code body.erased} record with this index says. */
  record Erased(long by) implements Part {}

  /** The part was left out of this export, as its export record says. */
  record Withheld() implements Part {}

  /** A part's bytes and salt. The bytes can be large, so they are shared: do not change them. */
  final class Present implements Part {
    private static final SecureRandom RANDOM = new SecureRandom();

    private final byte[] salt;
    private final byte[] data;
    private @Nullable Hash commitment;

    private Present(byte[] salt, byte[] data) {
      this.salt = salt;
      this.data = data;
    }

    /**
     * A new part, with a fresh salt and its commitment already computed.
     *
     * @throws IllegalArgumentException unless the data is one JSON object on one line of UTF-8;
     *     once committed, anything else would fail every export of the log
     */
    public static Present salted(byte[] data) {
      VerbatimJson.requireObject(data, MAX_BYTES);
      byte[] salt = new byte[SALT_BYTES];
      RANDOM.nextBytes(salt);
      Present part = new Present(salt, data);
      part.commitment = Hash.sha256(salt, data);
      return part;
    }

    /** A stored part. Its data is taken as it stands, for a verifier to judge. */
    public static Present of(byte[] salt, byte[] data) {
      if (salt.length != SALT_BYTES) {
        throw new IllegalArgumentException("a salt has 32 bytes, not " + salt.length);
      }
      return new Present(salt.clone(), data);
    }

    public byte[] salt() {
      return salt.clone();
    }

    public byte[] data() {
      return data;
    }

    public Hash commitment() {
      Hash known = commitment;
      return known != null ? known : Hash.sha256(salt, data);
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Present that
          && Arrays.equals(salt, that.salt)
          && Arrays.equals(data, that.data);
    }

    @Override
    public int hashCode() {
      return Arrays.hashCode(salt);
    }
  }
}
