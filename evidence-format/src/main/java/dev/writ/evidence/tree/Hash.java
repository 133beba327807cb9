package dev.writ.evidence.tree;

import dev.writ.evidence.text.StrictBase64;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** An immutable SHA-256 value, with the leaf and node rules of RFC 6962. */
public final class Hash {
  public static final int BYTES = 32;

  private static final byte[] LEAF_PREFIX = {0};
  private static final byte[] NODE_PREFIX = {1};
  private static final ThreadLocal<MessageDigest> DIGEST = ThreadLocal.withInitial(Hash::newDigest);

  private final byte[] bytes;

  private Hash(byte[] bytes) {
    if (bytes.length != BYTES) {
      throw new IllegalArgumentException("a hash has 32 bytes, not " + bytes.length);
    }
    this.bytes = bytes;
  }

  public static Hash of(byte[] bytes) {
    return new Hash(bytes.clone());
  }

  public static Hash fromBase64(String text) {
    return new Hash(StrictBase64.decode(text));
  }

  /** Reads the buffer's next 32 bytes. */
  public static Hash read(ByteBuffer buffer) {
    byte[] bytes = new byte[BYTES];
    buffer.get(bytes);
    return new Hash(bytes);
  }

  /** The SHA-256 of the pieces, joined. */
  public static Hash sha256(byte[]... pieces) {
    MessageDigest digest = DIGEST.get();
    digest.reset();
    for (byte[] piece : pieces) {
      digest.update(piece);
    }
    return new Hash(digest.digest());
  }

  public static Hash leaf(byte[] entry) {
    return sha256(LEAF_PREFIX, entry);
  }

  public static Hash node(Hash left, Hash right) {
    return sha256(NODE_PREFIX, left.bytes, right.bytes);
  }

  /** A digest for input that comes as a stream. */
  public static MessageDigest newDigest() {
    try {
      return MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("this Java runtime lacks SHA-256", e);
    }
  }

  public byte[] bytes() {
    return bytes.clone();
  }

  public void writeTo(ByteBuffer buffer) {
    buffer.put(bytes);
  }

  public String base64() {
    return StrictBase64.encode(bytes);
  }

  public String hex() {
    return HexFormat.of().formatHex(bytes);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Hash hash && Arrays.equals(bytes, hash.bytes);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(bytes);
  }

  @Override
  public String toString() {
    return base64();
  }
}
