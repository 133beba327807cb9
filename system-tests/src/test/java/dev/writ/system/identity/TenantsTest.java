package dev.writ.system.identity;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.writ.system.fixture.Checks;
import dev.writ.system.fixture.Client;
import dev.writ.system.fixture.Cluster;
import dev.writ.system.fixture.Reply;
import org.junit.jupiter.api.Test;

class TenantsTest {
  @Test
  void tenantsShareNothing() {
    Client one = Cluster.newTenant().withPolicy(Checks.CAPPED_REFUNDS);
    Client other = Cluster.newTenant().withPolicy(Checks.CAPPED_REFUNDS);
    Reply first = one.check(Checks.refund(500, "same"), "Idempotency-Key", "same");
    long onlyInOne = one.check(Checks.refund(1, "private")).index();

    other.get("/v1/records/" + onlyInOne).refused(404, "not_found");
    other.get("/v1/keys/" + one.keyId()).refused(404, "not_found");
    other.delete("/v1/keys/" + one.keyId()).refused(404, "not_found");
    other.post("/v1/exports", "{'run_id': 'private'}").refused(404, "not_found");
    assertThat(other.get("/v1/records?action=payments.refund").json().get("records")).isEmpty();
    Reply second = other.check(Checks.refund(500, "same"), "Idempotency-Key", "same");
    assertThat(second.allowed()).isTrue();
    assertThat(second.text("/context/evidence/log"))
        .isNotEqualTo(first.text("/context/evidence/log"));
    assertThat(publicKey(other)).isNotEqualTo(publicKey(one));

    one.withPolicy(Checks.ALLOW_ALL);
    assertThat(other.check(Checks.refund(1, "same")).allowed()).isFalse();
  }

  @Test
  void anOperatorCreatesAndListsThemByCommand() {
    Client operator = Cluster.operator();

    JsonNode created = operator.writ("tenants", "create", "acme", "--json").succeeded().json();

    assertThat(operator.writ("tenants", "list").succeeded().out()).contains("default", "acme");
    assertThat(
            new Client(operator.url(), created.get("key").asText())
                .record(0)
                .at("/body/content/data/tenant")
                .asText())
        .isEqualTo("acme");
    operator.post("/v1/tenants", "{'name': 'acme'}").refused(409, "conflict");
    operator.post("/v1/tenants", "{'name': 'Acme Ltd'}").refused(400, "request.invalid");
  }

  private static String publicKey(Client client) {
    return client.get("/v1/log/key").body().split("\\+", 3)[2];
  }
}
