package dev.writ.domain.finding;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.BitSet;
import java.util.List;

/**
 * The credentials and personal data in a document, and the document without its credentials.
 *
 * <p>Time and memory are linear in the document's size, whatever it holds. The stack grows only
 * with its nesting, which the parser limits.
 */
public final class Scan {
  private final ObjectNode masked;
  private final List<Finding> findings;
  private final KnownSecrets secrets;

  private Scan(ObjectNode masked, List<Finding> findings, KnownSecrets secrets) {
    this.masked = masked;
    this.findings = findings;
    this.secrets = secrets;
  }

  /** Scans every string, integer and member name. The document is left as it is. */
  public static Scan of(ObjectNode document) {
    var findings = new Findings();
    var secrets = new KnownSecrets();
    ObjectNode masked = new DocumentWalk(findings, secrets).object(document, Place.root());
    return new Scan(masked, findings.toList(), secrets);
  }

  /** Masks the credentials that can be recognised from the text alone. */
  public static String maskText(String text) {
    return Mask.apply(text, Credentials.locate(text));
  }

  /**
   * Masks as {@link #maskText} does, and also wherever the text repeats a credential of this
   * document, even one that only its member's name gave away. For reasons and error messages.
   */
  public String maskEchoes(String text) {
    BitSet hidden = Credentials.locate(text);
    secrets.mark(text, hidden);
    return Mask.apply(text, hidden);
  }

  /**
   * One finding for each kind and pointer, in document order. After 100 of a kind, one with the
   * pointer "" stands for the rest.
   */
  public List<Finding> findings() {
    return findings;
  }

  /**
   * The document with every credential replaced by {@code [masked]}. Whatever holds none is the
   * same instance as in the original, up to the document itself.
   */
  public ObjectNode masked() {
    return masked;
  }

  /** Where {@link #masked} differs: every change lies at or below one of these pointers. */
  public List<String> maskedPointers() {
    return findings.stream()
        .filter(finding -> finding.kind() == Finding.Kind.CREDENTIAL)
        .map(Finding::pointer)
        .toList();
  }
}
