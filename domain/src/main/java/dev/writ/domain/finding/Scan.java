package dev.writ.domain.finding;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.writ.domain.finding.DocumentWalk.Pass;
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
    var secrets = new KnownSecrets();
    Scan first = walk(document, secrets, Pass.LEARN_SECRETS);
    // A repeat may come before its secret, so finding repeats takes a second walk.
    return secrets.mayBeRepeated() ? walk(document, secrets, Pass.MASK_REPEATS) : first;
  }

  private static Scan walk(ObjectNode document, KnownSecrets secrets, Pass pass) {
    var findings = new Findings();
    ObjectNode masked = new DocumentWalk(findings, secrets, pass).object(document, Place.root());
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
   * The document with every credential replaced by {@code [masked]}, also where another string
   * repeats it, unless that string identifies the act. Whatever holds none is the same instance as
   * in the original, up to the document itself.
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
