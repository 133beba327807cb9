package dev.writ.system.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.writ.evidence.checkpoint.VerifierKey;
import dev.writ.evidence.verify.ExportVerifier;
import dev.writ.evidence.verify.Progress;
import dev.writ.evidence.verify.Verdict;
import dev.writ.evidence.verify.Verification;
import dev.writ.system.fixture.Client;
import dev.writ.system.fixture.Cluster;
import dev.writ.system.fixture.Evidence;
import dev.writ.system.fixture.Parallel;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class RunExportTest {
  private static Client admin;
  private static Evidence sealedRun;

  @BeforeAll
  static void playARunWithAChildBesideAnother() {
    admin = Cluster.newTenant().withPolicy(Agent.POLICY);
    Agent run = new Agent(admin, "wanted").opened("");
    Agent other = new Agent(admin, "unrelated");
    run.check("first").expect(200);
    other.check("private").expect(200);
    Agent child = run.child();
    child.result(child.check("delegated").index(), "success", "").expect(200);
    admin
        .post("/v1/halts", "{'scope': 'run', 'target': 'unrelated', 'reason': 'private'}")
        .expect(201);
    child.close("success").expect(200);
    run.close("success").expect(200);
    sealedRun = run.export();
  }

  @Test
  void itHoldsTheRunItsChildAndTheControlChainAndNothingOfOthers() {
    assertThat(sealedRun.verified().sealedRuns()).isEqualTo(2);
    assertThat(sealedRun.entries().get("records.jsonl")).contains("first", "delegated");
    assertThat(sealedRun.entries().get("control.jsonl")).contains("halt.imposed");
    assertThat(sealedRun.entries().get("records.jsonl") + sealedRun.entries().get("control.jsonl"))
        .doesNotContain("unrelated", "private");
  }

  @Test
  void noRecordCanGoMissingFromItsStartMiddleOrEnd() throws IOException {
    ExportVerifier verifier =
        new ExportVerifier(List.of(VerifierKey.parse(Files.readString(sealedRun.keyFile()))));
    for (String file : List.of("records.jsonl", "control.jsonl")) {
      for (String line : sealedRun.entries().get(file).lines().toList()) {
        Evidence cut = sealedRun.with(file, text -> text.replace(line + "\n", ""));

        assertThat(verifier.verify(cut.file(), Progress.NONE))
            .as("without %s", line)
            .isInstanceOfSatisfying(
                Verification.Failed.class,
                failed -> assertThat(failed.verdict()).isEqualTo(Verdict.INCOMPLETE));
      }
    }
  }

  @Test
  void theCommandSaysThatARunIsStillOpen() {
    assertThat(new Agent(admin, "unrelated").export().verifyByCommand().succeeded().out())
        .contains("open");
  }

  @Test
  void theLargestFamilyStillExports() {
    Agent root = Agent.inNewRun(admin).opened("");
    Parallel.run(7, n -> Stream.generate(root::child).limit(57).toList());

    Agent.inNewRun(admin)
        .open("'parent_run_id': '" + root.run() + "'")
        .refused(400, "limit.exceeded");
    assertThat(root.export().verified().openRuns()).isEqualTo(400);
  }
}
