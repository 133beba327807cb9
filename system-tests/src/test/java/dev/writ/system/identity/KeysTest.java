package dev.writ.system.identity;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.writ.system.fixture.Checks;
import dev.writ.system.fixture.Client;
import dev.writ.system.fixture.Cluster;
import dev.writ.system.fixture.Reply;
import dev.writ.system.fixture.SlowRequest;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class KeysTest {
  private final Client admin = Cluster.newTenant();

  @Test
  void aKeyIsShownOnceAndStoredHashedAndItsIssuerIsRecorded() {
    Reply issued =
        admin
            .post("/v1/keys", "{'name': 'bot', 'roles': ['runtime'], 'groups': ['/ops']}")
            .expect(201);
    String secret = issued.text("/key").substring(22);

    assertThat(admin.get("/v1/keys").body())
        .contains(issued.text("/key_id"))
        .doesNotContain(secret);
    assertThat(Cluster.DATABASE.value("select string_agg(k::text, '') from api_key k"))
        .doesNotContain(secret);
    JsonNode record = admin.record(Long.parseLong(issued.text("/evidence/index")));
    assertThat(record.toString()).doesNotContain(secret);
    assertThat(record.at("/header/control").booleanValue()).isTrue();
    assertThat(record.at("/body/facts/data/key_id").asText()).isEqualTo(admin.keyId());
  }

  @Test
  void thePolicySeesTheVerifiedCaller() {
    Client person =
        admin.newKeyFrom(
            "{'name': 'zoë', 'kind': 'person', 'roles': ['runtime', 'finance'], 'groups': ['a,b']}");

    JsonNode caller =
        admin.record(person.check(Checks.refund(1)).index()).at("/body/facts/data/writ/caller");

    assertThat(caller.toString())
        .contains(
            "\"id\":\"zoë\"", "\"kind\":\"person\"", "[\"runtime\",\"finance\"]", "[\"a,b\"]");
  }

  @Test
  void aWrongSecretWithARealIdIsRefusedEvenOnceTheKeyIsCached() {
    admin.check(Checks.refund(1)).expect(200);
    Client forged = new Client(admin.url(), admin.key().substring(0, 22) + "A".repeat(43));

    forged.check(Checks.refund(1)).refused(401, "auth.invalid");
    forged.get("/v1/keys").refused(401, "auth.invalid");
    new Client(admin.url(), "nonsense").get("/v1/keys").refused(401, "auth.invalid");
  }

  @Test
  void aRoleOpensOnlyItsOwnRoutes() {
    Client runtime = admin.newKey("r", "runtime");
    Client auditor = admin.newKey("a", "auditor");

    assertThat(runtime.get("/v1/records").refused(403, "auth.forbidden")).contains("auditor");
    runtime.get("/v1/log/tile/entries/000.p/1").refused(403, "auth.forbidden");
    runtime.publish(Checks.ALLOW_ALL).refused(403, "auth.forbidden");
    auditor.check(Checks.refund(1)).refused(403, "auth.forbidden");
    auditor.post("/v1/keys", "{'name': 'x'}").refused(403, "auth.forbidden");
    auditor.get("/v1/records").expect(200);
  }

  @Test
  void anAdminCannotBecomeAnOperator() {
    admin.post("/v1/keys", "{'name': 'x', 'roles': ['operator']}").refused(403, "auth.forbidden");
    admin.get("/v1/tenants").refused(403, "auth.forbidden");
  }

  @Test
  void aRequestThatWasUnderWayWhenItsKeyWasRevokedDoesNothing() throws IOException {
    Client leaked = admin.newKey("leaked", "admin");
    long before = admin.logSize();
    try (SlowRequest key =
            new SlowRequest(leaked, "/v1/keys", "{'name': 'heir', 'roles': ['admin']}");
        SlowRequest run = new SlowRequest(leaked, "/v1/runs", "{}")) {
      admin.delete("/v1/keys/" + leaked.keyId()).expect(200);

      assertThat(List.of(key.finish(), run.finish())).containsOnly(401);
    }
    assertThat(admin.logSize()).isEqualTo(before + 1);
  }

  @Test
  void stalledBodiesDoNotKeepARevocationFromBeingServed() throws IOException {
    Client staller = admin.newKey("staller", "admin");
    List<SlowRequest> stalled = new ArrayList<>();
    try {
      for (int i = 0; i < 250; i++) {
        stalled.add(new SlowRequest(staller, "/v1/keys", "{}"));
      }
      admin.delete("/v1/keys/" + staller.keyId()).expect(200);
    } finally {
      for (SlowRequest request : stalled) {
        request.close();
      }
    }
  }

  @Test
  void aKeyCanRevokeItself() {
    Client own = admin.newKey("own", "admin");

    assertThat(own.delete("/v1/keys/" + own.keyId()).expect(200).text("/status"))
        .isEqualTo("revoked");
  }

  @Test
  void aKeyExpires() {
    Client brief = admin.newKeyFrom("{'name': 'brief', 'roles': ['runtime'], 'expires_in': 1}");

    await().until(() -> brief.check(Checks.refund(1)).status() == 401);
    assertThat(admin.get("/v1/keys/" + brief.keyId()).text("/status")).isEqualTo("expired");
  }

  @Test
  void aKeyBoundToARunActsOnlyThere() {
    Client bound =
        admin.newKeyFrom("{'name': 'support-runtime', 'roles': ['runtime'], 'run_id': 'mine'}");

    assertThat(bound.check(Checks.refund(1, "mine")).allowed()).isTrue();
    bound.check(Checks.refund(1, "other")).refused(403, "auth.forbidden");
    bound.check(Checks.refund(1)).refused(403, "auth.forbidden");
    admin
        .post("/v1/keys", "{'name': 'x', 'roles': ['admin'], 'run_id': 'r'}")
        .refused(400, "request.invalid");
  }

  @Test
  void aRunBelongsToTheCallerThatOpenedIt() {
    admin.newKey("support-runtime", "runtime").check(Checks.refund(1, "theirs")).expect(200);

    Reply intrusion = admin.check(Checks.refund(1, "theirs"));

    assertThat(intrusion.reasons()).containsExactly("writ.run_not_yours");
    assertThat(admin.record(intrusion.index()).at("/header/run").isMissingNode()).isTrue();
    assertThat(
            admin.newKey("support-runtime", "runtime").check(Checks.refund(1, "theirs")).allowed())
        .isTrue();
  }

  @Test
  void theLastAdminKeyCanBeRetiredOnlyAfterItsSuccessor() {
    admin.delete("/v1/keys/" + admin.keyId()).refused(409, "conflict");
    Client successor = admin.newKey("successor", "admin");

    successor.delete("/v1/keys/" + admin.keyId()).expect(200);
    long size = successor.logSize();
    successor.delete("/v1/keys/" + admin.keyId()).expect(200);

    admin.get("/v1/keys").refused(401, "auth.invalid");
    assertThat(successor.logSize()).isEqualTo(size);
  }

  @Test
  void aMistakeInTheRequestIsNamedAndIssuesNothing() {
    Map.of(
            "{'name': 'x', 'role': ['runtime']}", "is not a known member",
            "{'name': 'x', 'roles': ['Admin']}", "that role is spelt admin",
            "{'name': 'x', 'expires_in': 0}", "expires_in must be a whole number",
            "{'name': 'x\\u0000'}", "control or invisible character",
            "{'kind': 'person'}", "name is missing")
        .forEach(
            (body, message) ->
                assertThat(admin.post("/v1/keys", body).refused(400, "request.invalid"))
                    .contains(message));
    admin.post("/v1/keys", "{'name': 'admin', 'kind': 'service'}").refused(409, "conflict");

    assertThat(admin.get("/v1/keys").json().get("keys")).hasSize(1);
  }

  @Test
  void keysAreListedInPages() {
    Stream.of("b", "c").forEach(admin::newKey);

    Reply first = admin.get("/v1/keys?limit=2");
    Reply second = admin.get("/v1/keys?limit=2&cursor=" + first.text("/next_cursor"));

    assertThat(first.each("/keys", "/name")).containsExactly("admin", "b");
    assertThat(second.each("/keys", "/name")).containsExactly("c");
    assertThat(second.json().get("next_cursor").isNull()).isTrue();
  }
}
