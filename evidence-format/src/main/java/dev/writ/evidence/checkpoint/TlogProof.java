package dev.writ.evidence.checkpoint;

import dev.writ.evidence.text.Decimal;
import dev.writ.evidence.text.Utf8;
import dev.writ.evidence.tree.Hash;
import java.util.List;

/** A C2SP tlog-proof: one leaf's inclusion path with the signed checkpoint that it leads to. */
public record TlogProof(long index, List<Hash> path, String signedCheckpoint) {
  private static final String FIRST_LINE = "c2sp.org/tlog-proof@v1";
  private static final String EXTRA = "extra ";
  private static final String INDEX = "index ";

  public TlogProof {
    path = List.copyOf(path);
  }

  /** Reads a proof, and passes over its {@code extra} line, which nothing authenticates. */
  public static TlogProof parse(String saved) {
    String text = Utf8.asWritten(saved);
    int blank = text.indexOf("\n\n");
    List<String> lines = text.substring(0, Math.max(blank, 0)).lines().toList();
    if (lines.size() < 2 || !lines.get(0).equals(FIRST_LINE)) {
      throw new IllegalArgumentException(
          "a proof has the line " + FIRST_LINE + ", an index, a blank line and a checkpoint");
    }
    int at = lines.get(1).startsWith(EXTRA) ? 2 : 1;
    if (at == lines.size() || !lines.get(at).startsWith(INDEX)) {
      throw new IllegalArgumentException("the proof lacks its index line");
    }
    return new TlogProof(
        Decimal.parse(lines.get(at).substring(INDEX.length())),
        lines.stream().skip(at + 1L).map(Hash::fromBase64).toList(),
        text.substring(blank + 2));
  }

  public String encode() {
    StringBuilder text = new StringBuilder(FIRST_LINE + "\n" + INDEX + index + "\n");
    path.forEach(hash -> text.append(hash.base64()).append('\n'));
    return text.append('\n').append(signedCheckpoint).toString();
  }
}
