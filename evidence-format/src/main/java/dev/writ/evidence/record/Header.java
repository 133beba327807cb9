package dev.writ.evidence.record;

import dev.writ.evidence.tree.EntryBundle;
import dev.writ.evidence.tree.Hash;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A record's leaf in the log. It is never erased, so it holds no names and no content.
 *
 * @param prev the leaf hash of the record before
 * @param control whether this record governs the tenant
 * @param prevControl the newest earlier control record
 * @param refs the earlier records that this one answers
 * @param parts the commitment to each part of the body
 * @param critical members that a verifier must understand; {@code type} stands for the type
 */
public record Header(
    long index,
    Instant time,
    String type,
    Source source,
    @Nullable Hash prev,
    boolean control,
    @Nullable Link prevControl,
    @Nullable RunLink run,
    @Nullable UUID actor,
    @Nullable UUID approval,
    List<Reference> refs,
    Map<String, Hash> parts,
    Kept kept,
    List<String> critical) {

  public static final long VERSION = 1;
  public static final int MAX_BYTES = EntryBundle.MAX_ENTRY_BYTES;

  /** The top-level members that this version defines. */
  public static final Set<String> MEMBERS =
      Set.of(
          "v",
          "index",
          "time",
          "type",
          "source",
          "prev",
          "control",
          "prev_control",
          "run",
          "actor",
          "approval",
          "refs",
          "parts",
          "kept",
          "critical");

  public Header {
    refs = List.copyOf(refs);
    parts = Map.copyOf(parts);
    critical = List.copyOf(critical);
    parts.keySet().forEach(Part::requireName);
  }

  /**
   * Reads a header, passing over members that it does not know. Hash the bytes that were read,
   * never the result of encoding it again.
   *
   * @throws UnknownVersionException if the bytes are canonical but of another version
   * @throws IllegalArgumentException if they are not a canonical header
   */
  public static Header decode(byte[] bytes) {
    return HeaderReader.read(requireFits(bytes));
  }

  /**
   * The leaf: this header as RFC 8785 JSON.
   *
   * @throws IllegalArgumentException for a lone surrogate, an unsafe integer or too many bytes
   */
  public byte[] encode() {
    return requireFits(HeaderWriter.write(this));
  }

  private static byte[] requireFits(byte[] bytes) {
    if (bytes.length > MAX_BYTES) {
      throw new IllegalArgumentException(
          "a header of " + bytes.length + " bytes is over the limit of " + MAX_BYTES);
    }
    return bytes;
  }
}
