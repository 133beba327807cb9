package dev.writ.ledger.head;

import dev.writ.domain.problem.ProblemCode;

/** A committed head with its C2SP checkpoint. */
public record SignedHead(Head head, String checkpoint) {
  public long size() {
    return head.size();
  }

  /** Returns {@code index}, or refuses it as not found if it lies past this head. */
  public long existing(long index) {
    if (index >= size()) {
      throw ProblemCode.NOT_FOUND.because(
          "there is no record " + index + "; the log ends at " + (size() - 1));
    }
    return index;
  }
}
