package dev.writ.system.evidence;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.writ.domain.program.Programs;
import dev.writ.evidence.policy.PolicyDigest;
import dev.writ.system.fixture.Checks;
import dev.writ.system.fixture.Client;
import dev.writ.system.fixture.Cluster;
import dev.writ.system.fixture.Command;
import dev.writ.system.fixture.Evidence;
import dev.writ.system.fixture.Reply;
import dev.writ.system.fixture.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class ExportTest {
  private static Client admin;
  private static long refund;

  @BeforeAll
  static void interleaveTwoRuns() {
    admin = Cluster.newTenant();
    admin.check(Checks.refund(111, "ticket-1")).expect(200);
    admin.check(Checks.refund(222, "other-ticket")).expect(200);
    refund = admin.check(Checks.refund(333, "ticket-1")).index();
    Client bound =
        admin.newKeyFrom("{'name': 'k', 'roles': ['runtime'], 'run_id': 'other-ticket'}");
    admin.delete("/v1/keys/" + bound.keyId()).expect(200);
  }

  @Test
  void theCommandsExportAndVerify() {
    Path file = Scratch.folder().resolve("all.zip");
    admin.writ("export", "-o", file).succeeded();
    Path key = Scratch.file("log.vkey", admin.writ("log", "key").succeeded().out());

    assertThat(new Evidence(file, key).verifyByCommand().succeeded().out())
        .containsIgnoringCase("valid");
  }

  @Test
  void aChangedAmountFailsAndNamesItsRecord() {
    Command.Result result =
        Evidence.export(admin)
            .with("records.jsonl", text -> text.replace("\"amount\":333", "\"amount\":334"))
            .verifyByCommand();

    assertThat(result.status()).isEqualTo(1);
    assertThat(result.out())
        .containsIgnoringCase("altered")
        .containsIgnoringCase("record " + refund);
  }

  @Test
  void anotherTenantsKeyDoesNotVerifyIt() {
    Path foreign = Evidence.export(Cluster.newTenant()).keyFile();

    Command.Result result = new Evidence(Evidence.export(admin).file(), foreign).verifyByCommand();

    assertThat(result.status()).isEqualTo(1);
    assertThat(result.out()).containsIgnoringCase("unknown key");
  }

  @Test
  void aRunsExportHoldsNothingOfOtherRuns() {
    Evidence evidence = Evidence.export(admin, "{'run_id': 'ticket-1'}");

    assertThat(evidence.verified().openRuns()).isEqualTo(1);
    assertThat(evidence.entries().get("records.jsonl"))
        .contains("\"amount\":111", "\"amount\":333");
    assertThat(evidence.entries().values()).noneMatch(text -> text.contains("other-ticket"));
  }

  @Test
  void aRunNamedInTheQueryIsRefusedAndNothingIsExported() {
    long before = admin.logSize();

    assertThat(admin.post("/v1/exports?run_id=ticket-1", "{}").refused(400, "request.invalid"))
        .contains("run_id");
    assertThat(admin.logSize()).isEqualTo(before);
  }

  @Test
  void aRefusedExportGivesItsSlotBack() {
    for (int i = 0; i < 3; i++) {
      admin.post("/v1/exports", "{'run_id': 'unheard-of'}").refused(404, "not_found");
    }
  }

  @Test
  void headersHoldNoNames() {
    assertThat(Evidence.export(admin).records())
        .extracting(record -> record.get("header").toString())
        .noneMatch(Pattern.compile("admin|ticket|support-bot|refund|A-1009").asPredicate());
  }

  @Test
  void aRecordAndTheExportedPolicyReplayTheDecisionInPlainOpa() throws Exception {
    Evidence evidence = Evidence.export(admin);
    JsonNode record = evidence.records().get((int) refund);
    String prefix =
        "policies/" + PolicyDigest.parse(record.at("/header/kept/policy").asText()).hex() + "/";
    Path bundle = Scratch.folder();
    for (Map.Entry<String, String> entry : evidence.entries().entrySet()) {
      if (entry.getKey().startsWith(prefix)) {
        Path file = bundle.resolve(entry.getKey().substring(prefix.length()));
        Files.createDirectories(file.getParent());
        Files.writeString(file, entry.getValue());
      }
    }
    ObjectNode input = record.at("/body/content/data").deepCopy();
    input.set("writ", record.at("/body/facts/data/writ"));

    Process opa =
        new ProcessBuilder(
                Programs.provide("opa").toString(),
                "eval",
                "-b",
                ".",
                "-f",
                "raw",
                "-i",
                Scratch.file("input.json", input.toString()).toString(),
                "data.writ.decision")
            .directory(bundle.toFile())
            .redirectErrorStream(true)
            .start();

    assertThat(Reply.parse(new String(opa.getInputStream().readAllBytes(), UTF_8)))
        .isEqualTo(record.at("/body/facts/data/decision"));
  }

  @Test
  void whatThePolicySeesIsWhatItsSchemaSays() throws IOException {
    JsonNode schema =
        Reply.parse(Files.readString(Programs.home().resolve("rego/schemas/input.json")))
            .at("/properties/writ");

    assertDescribed(admin.record(refund).at("/body/facts/data/writ"), schema, "writ");
  }

  private static void assertDescribed(JsonNode value, JsonNode schema, String path) {
    schema
        .path("required")
        .forEach(name -> assertThat(value.has(name.asText())).as("%s has %s", path, name).isTrue());
    if (schema.has("properties")) {
      value.forEachEntry(
          (name, member) -> {
            assertThat(schema.get("properties").has(name))
                .as("%s.%s is in the schema", path, name)
                .isTrue();
            assertDescribed(member, schema.get("properties").get(name), path + "." + name);
          });
    }
  }
}
