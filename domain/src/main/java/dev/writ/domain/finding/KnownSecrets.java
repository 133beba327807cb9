package dev.writ.domain.finding;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import java.util.BitSet;
import java.util.HashSet;
import java.util.Set;

/**
 * Recognises a document's secrets where another text repeats them, in any letter case, plain or
 * JSON-escaped.
 *
 * <p>Each is kept as short pieces that cover it. The cost of a search then depends on neither the
 * number nor the length of the secrets, and most of an echo that was cut short is still found.
 */
final class KnownSecrets {
  private static final int PIECE_LENGTH = 12;

  /** Anything shorter occurs inside ordinary words, and counts only when it stands alone. */
  private static final int DISTINCTIVE_LENGTH = 4;

  /** Anything shorter turns up by chance, and masking it would riddle the evidence. */
  private static final int REPEAT_LENGTH = 6;

  private final Set<String> pieces = new HashSet<>();
  private final BitSet lengths = new BitSet();

  void remember(String text, BitSet secrets) {
    int end = 0;
    for (int start = secrets.nextSetBit(0); start >= 0; start = secrets.nextSetBit(end)) {
      end = secrets.nextClearBit(start);
      String secret = text.substring(start, end);
      addPieces(foldCase(secret));
      addPieces(foldCase(new String(JsonStringEncoder.getInstance().quoteAsString(secret))));
    }
  }

  /** Whether any secret is long enough for {@link #repeatsIn} to look for. */
  boolean mayBeRepeated() {
    return lengths.nextSetBit(REPEAT_LENGTH) >= 0;
  }

  /** For the document's own text, where very short secrets are not looked for. */
  BitSet repeatsIn(String text) {
    var found = new BitSet();
    mark(text, REPEAT_LENGTH, found);
    return found;
  }

  void mark(String text, BitSet found) {
    mark(text, 1, found);
  }

  private void mark(String text, int shortest, BitSet found) {
    String folded = foldCase(text);
    for (int length = lengths.nextSetBit(shortest);
        length >= 0;
        length = lengths.nextSetBit(length + 1)) {
      for (int start = 0, end = length; end <= text.length(); start++, end++) {
        if (pieces.contains(folded.substring(start, end))
            && (length >= DISTINCTIVE_LENGTH || standsAlone(text, start, end))) {
          found.set(start, end);
        }
      }
    }
  }

  private void addPieces(String secret) {
    int length = Math.min(secret.length(), PIECE_LENGTH);
    lengths.set(length);
    for (int start = 0; start + length < secret.length(); start += length) {
      pieces.add(secret.substring(start, start + length));
    }
    pieces.add(secret.substring(secret.length() - length));
  }

  /** Unlike {@link String#toLowerCase}, this keeps every character at its index. */
  private static String foldCase(String text) {
    char[] folded = text.toCharArray();
    for (int i = 0; i < folded.length; i++) {
      folded[i] = Character.toLowerCase(folded[i]);
    }
    return new String(folded);
  }

  private static boolean standsAlone(String text, int start, int end) {
    return Chars.startsWord(text, start) && !Chars.isLetterOrDigit(Chars.at(text, end));
  }
}
