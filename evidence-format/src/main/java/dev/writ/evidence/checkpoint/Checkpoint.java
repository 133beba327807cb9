package dev.writ.evidence.checkpoint;

import dev.writ.evidence.text.Decimal;
import dev.writ.evidence.text.Excerpt;
import dev.writ.evidence.tree.Hash;
import java.util.List;

/** A C2SP checkpoint: what a log says of its size and root. */
public record Checkpoint(String origin, long size, Hash root) {
  public Checkpoint {
    if (origin.isEmpty() || origin.chars().anyMatch(c -> c < ' ')) {
      throw new IllegalArgumentException(Excerpt.of(origin) + " cannot be a log's origin");
    }
    if (size < 0) {
      throw new IllegalArgumentException("a log cannot have the size " + size);
    }
  }

  /** Reads a note's text, without its signatures. Extension lines are passed over. */
  public static Checkpoint parse(String text) {
    List<String> lines = text.lines().toList();
    if (lines.size() < 3 || lines.contains("") || !text.endsWith("\n") || text.contains("\r")) {
      throw new IllegalArgumentException("a checkpoint has three lines: origin, size and root");
    }
    return new Checkpoint(lines.get(0), Decimal.parse(lines.get(1)), Hash.fromBase64(lines.get(2)));
  }

  /** The text that is signed. */
  public String text() {
    return origin + "\n" + size + "\n" + root.base64() + "\n";
  }
}
