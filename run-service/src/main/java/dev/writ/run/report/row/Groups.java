package dev.writ.run.report.row;

import dev.writ.domain.problem.ProblemCode;
import dev.writ.run.report.instance.FamilyRuns;
import dev.writ.run.report.instance.Instance;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/** Sorts instances into the rows of one report. */
public final class Groups {
  static final int MAX_ROWS = 1000;

  private final ReportPeriod period;
  private final SortedMap<Group.Key, Group> groups = new TreeMap<>(Group.Key.ORDER);

  public Groups(ReportPeriod period) {
    this.period = period;
  }

  public void add(Instance instance) {
    FamilyRuns family = instance.family();
    Group.Key key =
        new Group.Key(family.workflow(), family.variant(), period.startOf(family.openedAt()));
    groups.computeIfAbsent(key, Group::new).add(instance);
    if (groups.size() > MAX_ROWS) {
      throw ProblemCode.LIMIT_EXCEEDED.because(
          "the report would have more than %d rows; name a workflow, narrow since and until%s"
              .formatted(
                  MAX_ROWS, period == ReportPeriod.ALL ? "" : ", or choose a longer period"));
    }
  }

  public List<Group> inOrder() {
    return List.copyOf(groups.values());
  }
}
