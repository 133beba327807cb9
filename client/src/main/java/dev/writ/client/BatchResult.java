package dev.writ.client;

import java.util.List;

/** The answer to a {@link Batch}. */
public final class BatchResult extends Answer {
  private final List<Decision> decisions;

  BatchResult(Document document) {
    super(document);
    // AuthZEN answers a batch without items as the single check that its defaults make up.
    this.decisions =
        document.tree().has("evaluations")
            ? document.documents("evaluations", Decision::new)
            : List.of(new Decision(document));
  }

  /** In the order of the checks. There are fewer when the batch's semantic ended it early. */
  public List<Decision> decisions() {
    return decisions;
  }
}
