package dev.writ.evidence.verify;

import static dev.writ.evidence.verify.TestLog.CHILD;
import static dev.writ.evidence.verify.TestLog.OTHER;
import static dev.writ.evidence.verify.TestLog.RUN;
import static dev.writ.evidence.verify.Verdict.ALTERED;
import static dev.writ.evidence.verify.Verdict.INCOMPLETE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.writ.evidence.export.ExportScope;
import dev.writ.evidence.export.RunHead;
import dev.writ.evidence.record.Erasure;
import dev.writ.evidence.record.Kept;
import dev.writ.evidence.record.Link;
import dev.writ.evidence.record.Part;
import dev.writ.evidence.record.Reference;
import dev.writ.evidence.record.RunLink;
import dev.writ.evidence.record.RunSeal;
import dev.writ.evidence.tree.Hash;
import java.io.IOException;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Validly signed logs that break the format's rules, or come from a later version. */
class MisbehavingLogTest extends VerifierFixture {
  private static final Hash WRONG = Hash.sha256();
  private static final int NEXT = 11;

  private final TestLog log = TestLog.story();

  @Test
  void timeMayStandStillButNotGoBack() throws IOException {
    Instant last = log.entries.get(NEXT - 1).header().time();
    log.append("note", null, draft -> draft.time = last);
    assertValid(log.exportLog());
    assertRefused("note", OTHER, draft -> draft.time = last.minusSeconds(3600), "dated before");
  }

  @Test
  void aRecordCannotPassOverAControlRecord() throws IOException {
    assertRefused("note", OTHER, draft -> draft.prevControl = log.link(7), "newest control record");
    assertRefused("note", OTHER, draft -> draft.prevControl = null, "prev_control");
  }

  @Test
  void aRunHasOneChainAndOneRoot() throws IOException {
    assertRefused(
        "note", OTHER, draft -> draft.run = new RunLink(OTHER, 0, null, null), "does not follow");
    assertRefused(
        "note",
        OTHER,
        draft -> draft.run = new RunLink(OTHER, 2, log.link(4), null),
        "does not follow");
    assertRefused(
        "note",
        OTHER,
        draft -> draft.run = new RunLink(OTHER, 1, new Link(4, WRONG), null),
        "does not follow");
    assertRefused(
        "note",
        OTHER,
        draft -> draft.run = new RunLink(OTHER, 1, log.link(4), RUN),
        "another root");
  }

  @Test
  void aSealMustMatchItsRunAndEndIt() throws IOException {
    assertRefused(
        RunSeal.TYPE,
        OTHER,
        draft -> draft.kept = new RunSeal(2, log.link(4).hash(), "done").kept(),
        "seal");
    assertRefused(
        RunSeal.TYPE, OTHER, draft -> draft.kept = new RunSeal(1, WRONG, "done").kept(), "seal");
    assertRefused(RunSeal.TYPE, OTHER, draft -> {}, "\"count\" is missing");
    log.decide(RUN, "{}");
    assertFails(log.exportLog(), ALTERED, NEXT, "after the seal");
  }

  @Test
  void aReferenceMustMatchAnEarlierRecord() throws IOException {
    for (Link target : List.of(new Link(4, WRONG), new Link(7, WRONG), new Link(NEXT, WRONG))) {
      assertRefused(
          "note",
          OTHER,
          draft -> draft.refs = List.of(new Reference("x", target)),
          "points at record");
    }
  }

  @Test
  void neighboursInAnExportOfRunsMustChain() throws IOException {
    for (boolean control : List.of(false, true)) {
      TestLog faulty = TestLog.story();
      String before =
          faulty
              .append("note", control ? null : OTHER, draft -> draft.control = control)
              .hash()
              .base64();
      faulty.append(
          "note",
          control ? null : OTHER,
          draft -> {
            draft.control = control;
            draft.edit = json -> json.replace("\"prev\":\"" + before, "\"prev\":\"" + WRONG);
          });
      assertFails(faulty.exportRuns(OTHER), ALTERED, NEXT + 1, "wrong hash");
    }
  }

  @Test
  void aSignedHeaderMustStillBeCanonical() throws IOException {
    log.append("note", null, draft -> draft.edit = json -> json.replace(":1}", ": 1}"));
    assertFails(log.exportLog(), ALTERED, NEXT, "not canonical");
  }

  @Test
  void onlyALaterControlRecordErases() throws IOException {
    Kept erasure = new Erasure(List.of(new Erasure.Range(5, 99))).kept();
    assertRefused(Erasure.TYPE, OTHER, draft -> draft.kept = erasure, "not a control record");
    log.control(Erasure.TYPE, erasure);
    log.decide(null, "{}");
    log.replaceContent(NEXT + 1, new Part.Erased(NEXT));
    assertFails(log.exportLog(), ALTERED, NEXT + 1, "did not erase");
  }

  @Test
  void anExportOfAParentMustHoldItsChild() throws IOException {
    assertFails(log.exportRuns(RUN), INCOMPLETE, 5, CHILD.toString());
    assertValid(log.exportRuns(CHILD));
  }

  @Test
  void anExportRecordMustCountTruly() throws IOException {
    assertFails(log.exportAs(ExportScope.wholeLog(3).kept(), null), ALTERED, NEXT, "counts 3");
    List<RunHead> heads = List.of(new RunHead(OTHER, 1, new Link(4, WRONG)));
    assertFails(
        log.exportAs(ExportScope.runs(2, heads, Set.of()).kept(), List.of(4)),
        ALTERED,
        NEXT + 1,
        "misstates");
  }

  @ParameterizedTest
  @EnumSource
  void unknownTypesAndMembersAreHashedAndPassedOver(ExportScope.Kind kind) throws IOException {
    log.append(
        "later.type",
        CHILD,
        draft -> {
          draft.run = new RunLink(CHILD, 1, log.link(6), RUN);
          draft.critical = List.of("run");
          draft.edit = json -> json.replace("\"v\":1", "\"v\":1,\"w\":[null]");
        });
    assertValid(log.export(kind));
  }

  @ParameterizedTest
  @EnumSource
  void whatASignedHeaderMarksAsCriticalOrNewerCannotBeJudged(ExportScope.Kind kind)
      throws IOException {
    List<Consumer<TestLog.Draft>> novelties =
        List.of(
            draft -> draft.critical = List.of("later_member"),
            draft -> draft.critical = List.of("type"),
            draft -> draft.edit = json -> json.replace("\"v\":1", "\"v\":2"));
    for (Consumer<TestLog.Draft> novelty : novelties) {
      for (boolean control : List.of(false, true)) {
        TestLog later = TestLog.story();
        later.append("later.type", CHILD, novelty.andThen(draft -> draft.control = control));
        assertThat(verify(later.export(kind).zip())).isInstanceOf(Verification.Unsupported.class);
      }
    }
  }

  @Test
  void aLaterScopeCannotBeJudged() throws IOException {
    Kept scope = Kept.NONE.with("scope", "period");
    for (List<Integer> indexes : Arrays.asList(null, List.of(3, 4, 5))) {
      assertThat(verify(log.exportAs(scope, indexes).zip()))
          .isInstanceOf(Verification.Unsupported.class);
    }
  }

  private void assertRefused(String type, UUID run, Consumer<TestLog.Draft> fault, String words)
      throws IOException {
    for (ExportScope.Kind kind : ExportScope.Kind.values()) {
      TestLog faulty = TestLog.story();
      faulty.append(type, run, fault);
      assertFails(
          kind == ExportScope.Kind.LOG ? faulty.exportLog() : faulty.exportRuns(run),
          ALTERED,
          NEXT,
          words);
    }
  }
}
