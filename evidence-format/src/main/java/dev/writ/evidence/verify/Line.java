package dev.writ.evidence.verify;

import dev.writ.evidence.record.Header;
import dev.writ.evidence.record.Link;
import dev.writ.evidence.record.UnknownVersionException;
import dev.writ.evidence.tree.Hash;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * One line of an export, with its parts already hashed. Nothing in it is authenticated yet.
 *
 * @param number counted from 1
 * @param headerText the header as it stands, one character for each byte; null if the line is
 *     broken before its header ends
 * @param header null if those bytes are not a header of this format
 * @param fault the first thing that could not be read, if any
 * @param cut whether the fault is that the file ends here
 */
record Line(
    String file,
    long number,
    @Nullable String headerText,
    @Nullable Hash leaf,
    @Nullable Header header,
    Map<String, Line.Held> parts,
    @Nullable List<Hash> proof,
    @Nullable IllegalArgumentException fault,
    boolean cut) {

  /** What a line holds for one part. */
  sealed interface Held {}

  record Hashed(Hash commitment) implements Held {}

  record Erased(long by) implements Held {}

  record Withheld() implements Held {}

  /** The index that the header claims, whatever its version. */
  OptionalLong index() {
    if (header != null) {
      return OptionalLong.of(header.index());
    }
    return fault instanceof UnknownVersionException newer
        ? OptionalLong.of(newer.index())
        : OptionalLong.empty();
  }

  Link link() {
    return new Link(index().orElseThrow(), Objects.requireNonNull(leaf));
  }

  String place() {
    return "line " + number + " of " + file;
  }

  /** Whether the line's proof shows that its header is at this index of the signed tree. */
  boolean provenAt(long index, SignedTree tree) {
    return leaf != null && proof != null && tree.includes(leaf, index, proof);
  }

  /** The header, if the line is sound. The caller says which record to blame if it is not. */
  Header requireReadable(OptionalLong record) throws Finding {
    if (fault == null) {
      return Objects.requireNonNull(header);
    }
    String subject =
        record.isPresent() ? "record " + record.getAsLong() + " (" + place() + ")" : place();
    throw cut
        ? Finding.of(Verdict.INCOMPLETE, record, subject + " is cut short")
        : Finding.of(Verdict.ALTERED, record, subject + " was changed: " + fault.getMessage());
  }

  /** The header, once the line's own proof has authenticated it. */
  Header requireProven(SignedTree tree) throws Finding {
    OptionalLong claimed = index();
    if (claimed.isPresent() && provenAt(claimed.getAsLong(), tree)) {
      requireUnderstood();
      return requireReadable(claimed);
    }
    long index = requireReadable(claimed).index();
    throw Finding.altered(
        index,
        "("
            + place()
            + ") "
            + (proof == null
                ? "has lost its inclusion proof"
                : "was changed, or its proof was: it does not lead to the signed checkpoint"));
  }

  /** To be called only once the header is authenticated. */
  void requireUnderstood() throws Finding {
    Optional<String> novelty = novelty();
    if (novelty.isPresent()) {
      throw Finding.unsupported(place() + " needs a newer verifier: " + novelty.get());
    }
  }

  /** What the header asks of a verifier that this one cannot do. */
  Optional<String> novelty() {
    if (fault instanceof UnknownVersionException) {
      return Optional.ofNullable(fault.getMessage());
    }
    return header == null ? Optional.empty() : HeaderRules.unknownCritical(header);
  }
}
