package dev.writ.ledger.export;

import dev.writ.domain.body.ExportContent;
import dev.writ.domain.caller.Caller;
import dev.writ.domain.problem.Problem;
import dev.writ.domain.problem.ProblemCode;
import dev.writ.evidence.export.ExportScope;
import dev.writ.evidence.export.ExportWriter;
import dev.writ.evidence.export.RunHead;
import dev.writ.evidence.policy.PolicyDigest;
import dev.writ.evidence.record.Entry;
import dev.writ.evidence.record.Part;
import dev.writ.evidence.tree.TiledTree;
import dev.writ.ledger.append.Committed;
import dev.writ.ledger.append.Draft;
import dev.writ.ledger.append.Ledger;
import dev.writ.ledger.append.LogTransaction;
import dev.writ.ledger.head.Log;
import dev.writ.ledger.head.Logs;
import dev.writ.ledger.head.SignedHead;
import dev.writ.ledger.read.Chain;
import dev.writ.ledger.read.RecordReader;
import dev.writ.ledger.read.RunDirectory;
import dev.writ.ledger.tile.StoredTree;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Records that an export was made, and then writes everything up to that record. */
@Singleton
public final class Exporter {
  /** The content of a control record may speak of other runs. */
  private static final Set<String> WITHHELD_FROM_CONTROL = Set.of(Part.CONTENT);

  private final Ledger ledger;
  private final Logs logs;
  private final RecordReader reader;
  private final StoredTree trees;
  private final RunDirectory runs;
  private final PolicyArchive policies;

  public Exporter(
      Ledger ledger,
      Logs logs,
      RecordReader reader,
      StoredTree trees,
      RunDirectory runs,
      PolicyArchive policies) {
    this.ledger = ledger;
    this.logs = logs;
    this.reader = reader;
    this.trees = trees;
    this.runs = runs;
    this.policies = policies;
  }

  /** Exports one run with its descendants, or with no {@code runId} the whole log. */
  public Export record(Caller caller, @Nullable String runId) {
    Optional<UUID> run = Optional.ofNullable(runId).map(id -> refOf(caller.tenant(), id));
    Committed<ExportScope> recorded =
        ledger.transact(
            caller.tenant(),
            transaction -> {
              ExportScope scope =
                  run.map(ref -> scopeOf(transaction, ref))
                      .orElseGet(() -> ExportScope.wholeLog(transaction.head().size() + 1));
              transaction.append(
                  Draft.of(ExportScope.TYPE)
                      .kept(scope.kept())
                      .content(new ExportContent(runId))
                      .doneBy(caller));
              return scope;
            });
    ExportScope scope = recorded.value();
    List<UUID> refs = scope.runs().stream().map(RunHead::ref).toList();
    return new Export(caller.tenant(), refs, scope.records(), recorded.head());
  }

  private ExportScope scopeOf(LogTransaction transaction, UUID run) {
    List<UUID> refs = runs.withDescendants(transaction.sql(), run);
    refs.forEach(transaction::announceRun);
    List<RunHead> heads = refs.stream().map(ref -> transaction.runHead(ref).orElseThrow()).toList();
    long records = heads.stream().mapToLong(RunHead::count).sum() + 1;
    return ExportScope.runs(records, heads, WITHHELD_FROM_CONTROL);
  }

  private UUID refOf(String tenant, String runId) {
    return runs.refOf(tenant, runId)
        .orElseThrow(
            () -> ProblemCode.NOT_FOUND.because("there is no run " + Problem.quote(runId)));
  }

  /** An export whose own record is the last leaf under its checkpoint. */
  public final class Export {
    private final String tenant;
    private final List<UUID> runRefs;
    private final long records;
    private final SignedHead head;

    private Export(String tenant, List<UUID> runRefs, long records, SignedHead head) {
      this.tenant = tenant;
      this.runRefs = runRefs;
      this.records = records;
      this.head = head;
    }

    public long records() {
      return records;
    }

    /** Streams the archive. If it fails part-way, what was written is not a ZIP file. */
    public void writeTo(OutputStream out) throws IOException {
      Log log = logs.of(tenant);
      TiledTree tree = trees.at(log, head);
      boolean whole = runRefs.isEmpty();
      long last = head.size() - 1;
      try (ExportWriter writer = new ExportWriter(out)) {
        writer.checkpoint(head.checkpoint());
        RecordReader.Visitor asRecord =
            r -> writer.record(r.entry(), whole ? null : tree.inclusionProof(r.index()));
        reader.each(log, whole ? Chain.wholeLog() : Chain.runs(runRefs), last - 1, asRecord);
        reader.each(log, List.of(last), asRecord);

        // A decision can name only a policy that a control record activated.
        Set<String> activated = new TreeSet<>();
        reader.each(
            log,
            Chain.control(),
            last,
            r -> {
              writer.control(
                  whole ? r.entry() : withhold(r.entry()), tree.inclusionProof(r.index()));
              r.header().kept().string(PolicyDigest.KEPT_NAME).ifPresent(activated::add);
            });
        for (String name : activated) {
          PolicyDigest digest = PolicyDigest.parse(name);
          policies.eachFile(tenant, digest, (path, file) -> writer.policyFile(digest, path, file));
        }
        writer.finish();
      }
    }
  }

  private static Entry withhold(Entry entry) {
    Map<String, Part> parts = new TreeMap<>(entry.parts());
    WITHHELD_FROM_CONTROL.forEach(name -> parts.replace(name, new Part.Withheld()));
    return new Entry(entry.headerBytes(), parts);
  }
}
