package dev.writ.system.check;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.writ.system.fixture.Checks;
import dev.writ.system.fixture.Client;
import dev.writ.system.fixture.Cluster;
import dev.writ.system.fixture.Evidence;
import dev.writ.system.fixture.Parallel;
import dev.writ.system.fixture.Reply;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** Two servers on one database are one Writ. */
class ReplicasTest {
  @Test
  void fiftyParallelRefundsCannotSlipUnderOneCap() {
    Client client = Cluster.newTenant().withPolicy(Checks.CAPPED_REFUNDS);

    List<Reply> replies = Parallel.run(50, n -> either(client, n).check(Checks.refund(100, "one")));

    assertThat(replies).filteredOn(Reply::allowed).hasSize(5);
    assertThat(replies.stream().map(Reply::index).distinct()).hasSize(50);
    Evidence.export(client, "{'run_id': 'one'}").verified();
  }

  @Test
  void theyWriteOneLog() {
    Client client = Cluster.newTenant();
    long before = client.logSize();

    List<List<Long>> indexes =
        Parallel.run(
            16,
            n ->
                IntStream.range(0, 25)
                    .mapToObj(i -> either(client, n).check(Checks.refund(i)).index())
                    .toList());

    assertThat(indexes.stream().flatMap(List::stream).sorted())
        .containsExactlyElementsOf(LongStream.range(before, before + 400).boxed().toList());
    assertThat(either(client, 0).get("/v1/log/checkpoint").body())
        .isEqualTo(either(client, 1).get("/v1/log/checkpoint").body());
    Evidence.export(client).verified();
  }

  @Test
  void aRevocationOnOneHoldsAtOnceOnTheOther() {
    Client admin = Cluster.newTenant();
    Client runtime = admin.newKey("support-runtime", "runtime").at(Cluster.SECOND);
    Client retrying = admin.newKey("support-runtime", "runtime").at(Cluster.SECOND);
    assertThat(runtime.check(Checks.refund(1)).allowed()).isTrue();
    assertThat(retrying.check(Checks.refund(1), "Idempotency-Key", "k").allowed()).isTrue();

    admin.delete("/v1/keys/" + runtime.keyId()).expect(200);
    runtime.check(Checks.refund(1)).refused(401, "auth.invalid");
    admin.delete("/v1/keys/" + retrying.keyId()).expect(200);
    retrying.check(Checks.refund(1), "Idempotency-Key", "k").refused(401, "auth.invalid");
  }

  @Test
  void policiesSwitchUnderLoadAndEachDecisionNamesTheOneThatWasActive() {
    Client client = Cluster.newTenant().withPolicy(Checks.ALLOW_ALL);
    AtomicBoolean done = new AtomicBoolean();
    List<CompletableFuture<Boolean>> load =
        Parallel.start(
            6,
            n -> {
              boolean allAllowed = true;
              for (int i = 0; i < 5000 && !done.get(); i++) {
                allAllowed &= either(client, n).check(Checks.refund(1)).allowed();
              }
              return allAllowed;
            });

    try {
      for (int version = 0; version < 3; version++) {
        String digest =
            either(client, version)
                .publish(Checks.ALLOW_ALL + "\n# " + version)
                .expect(201)
                .text("/digest");
        assertThat(either(client, version + 1).check(Checks.refund(1)).text("/context/policy"))
            .isEqualTo(digest);
      }
    } finally {
      done.set(true);
    }

    assertThat(load).allMatch(CompletableFuture::join);
    String active = null;
    for (JsonNode record : Evidence.export(client).records()) {
      String policy = record.at("/header/kept/policy").asText();
      switch (record.at("/header/type").asText()) {
        case "policy.activated" -> active = policy;
        case "decision" -> assertThat(policy).isEqualTo(active);
        default -> assertThat(policy).isEmpty();
      }
    }
  }

  private static Client either(Client client, int n) {
    return client.at(n % 2 == 0 ? Cluster.FIRST : Cluster.SECOND);
  }
}
