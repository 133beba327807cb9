package dev.writ.run.report;

import static java.util.Objects.requireNonNull;

import dev.writ.evidence.record.Header;
import dev.writ.ledger.head.Log;
import dev.writ.ledger.head.Logs;
import dev.writ.ledger.read.RecordReader;
import dev.writ.ledger.read.StoredRecord;
import dev.writ.run.report.instance.FamilyRuns;
import dev.writ.run.report.instance.Instance;
import dev.writ.run.report.row.Group;
import dev.writ.run.report.row.Groups;
import dev.writ.run.report.row.ReportPeriod;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Reads the selected families' records once, holding one instance at a time. */
@Singleton
final class Reporter {
  /** What the first {@code logSize} records of a log say. */
  record Reading(long logSize, List<Group> groups) {}

  private final ReportTurns turns = new ReportTurns(Duration.ofSeconds(10));
  private final Logs logs;
  private final Families families;
  private final RecordReader reader;

  Reporter(Logs logs, Families families, RecordReader reader) {
    this.logs = logs;
    this.families = families;
    this.reader = reader;
  }

  Reading read(String tenant, Selection selection, ReportPeriod period) {
    return turns.inTurn(
        tenant,
        () -> {
          Log log = logs.of(tenant);
          long size = logs.current(log).size();
          Groups groups = new Groups(period);
          families.each(tenant, selection, size - 1, page -> read(log, size - 1, page, groups));
          return new Reading(size, groups.inOrder());
        });
  }

  private void read(Log log, long last, List<FamilyRuns> page, Groups groups) {
    Map<UUID, FamilyRuns> byRun = new LinkedHashMap<>();
    page.forEach(family -> family.runs().forEach(run -> byRun.put(run, family)));
    Instances instances = new Instances(byRun, groups);
    try {
      reader.runAfterRun(log, List.copyOf(byRun.keySet()), last, instances);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    instances.finish();
  }

  /** Records come family after family, so the first of the next ends an instance. */
  private static final class Instances implements RecordReader.Visitor {
    private final Map<UUID, FamilyRuns> byRun;
    private final Groups groups;
    private @Nullable Instance current;

    Instances(Map<UUID, FamilyRuns> byRun, Groups groups) {
      this.byRun = byRun;
      this.groups = groups;
    }

    @Override
    public void visit(StoredRecord record) {
      Header header = record.header();
      FamilyRuns family = requireNonNull(byRun.get(requireNonNull(header.run()).ref()));
      if (current == null || !current.family().equals(family)) {
        finish();
        current = new Instance(family);
      }
      current.add(header, record);
    }

    void finish() {
      if (current != null) {
        groups.add(current);
      }
    }
  }
}
