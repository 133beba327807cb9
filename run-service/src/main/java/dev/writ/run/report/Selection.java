package dev.writ.run.report;

import dev.writ.domain.problem.Names;
import dev.writ.domain.problem.ProblemCode;
import dev.writ.domain.time.Timestamps;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The families that a report covers, by what their roots say.
 *
 * @param variants none stands for all
 */
record Selection(
    @Nullable Instant since,
    @Nullable Instant until,
    @Nullable String workflow,
    List<String> variants) {

  static Selection parse(
      @Nullable String since,
      @Nullable String until,
      @Nullable String workflow,
      List<String> variants) {
    Instant from = since == null ? null : Timestamps.parse("since", since);
    Instant to = until == null ? null : Timestamps.parse("until", until);
    if (from != null && to != null && from.isAfter(to)) {
      throw ProblemCode.INVALID.because("since is later than until");
    }
    return new Selection(
        from, to, workflow == null ? null : Names.require("workflow", workflow), variants);
  }
}
