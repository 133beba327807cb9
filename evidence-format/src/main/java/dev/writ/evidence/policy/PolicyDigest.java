package dev.writ.evidence.policy;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.writ.evidence.text.Excerpt;
import dev.writ.evidence.text.Utf8;
import dev.writ.evidence.tree.Hash;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import java.util.regex.Pattern;

/** A policy version's name: a hash of its files' paths and bytes, and of nothing else. */
public record PolicyDigest(Hash hash) {
  /** The member of a header's {@code kept} that names a policy which an export must hold. */
  public static final String KEPT_NAME = "policy";

  private static final String PREFIX = "sha256:";
  private static final Pattern TEXT = Pattern.compile(PREFIX + "[0-9a-f]{64}");

  /**
   * The digest of a bundle's files, by path.
   *
   * @throws IllegalArgumentException for a path that {@link #requirePath} refuses
   */
  public static PolicyDigest of(Map<String, byte[]> files) {
    Map<String, Hash> hashes = new HashMap<>();
    files.forEach((path, bytes) -> hashes.put(path, Hash.sha256(bytes)));
    return ofHashes(hashes);
  }

  /** The same digest, from each file's SHA-256. */
  public static PolicyDigest ofHashes(Map<String, Hash> files) {
    Comparator<String> byBytes =
        Comparator.comparing(path -> path.getBytes(UTF_8), Arrays::compareUnsigned);
    MessageDigest digest = Hash.newDigest();
    files.entrySet().stream()
        .sorted(Map.Entry.comparingByKey(byBytes))
        .map(file -> file.getValue().hex() + "  " + requirePath(file.getKey()) + "\n")
        .forEachOrdered(line -> digest.update(line.getBytes(UTF_8)));
    return new PolicyDigest(Hash.of(digest.digest()));
  }

  public static PolicyDigest parse(String text) {
    if (!TEXT.matcher(text).matches()) {
      throw new IllegalArgumentException(
          Excerpt.of(text) + " is not a policy digest: sha256: and 64 lower-case hex digits");
    }
    return new PolicyDigest(Hash.of(HexFormat.of().parseHex(text.substring(PREFIX.length()))));
  }

  /**
   * Returns the path, if it is relative and plain. A line break would let two bundles share a
   * digest, and {@code ..} would lead out of the folder where an export is unpacked.
   */
  public static String requirePath(String path) {
    boolean plain = path.chars().noneMatch(c -> c < ' ');
    for (String segment : path.split("/", -1)) {
      plain &= !segment.isEmpty() && !segment.equals(".") && !segment.equals("..");
    }
    if (!plain) {
      throw new IllegalArgumentException(
          "a policy file's path must be relative, with no control character and no empty, . or .."
              + " segment: "
              + Excerpt.of(path));
    }
    return Utf8.requireEncodable(path);
  }

  public String hex() {
    return hash.hex();
  }

  @Override
  public String toString() {
    return PREFIX + hex();
  }
}
