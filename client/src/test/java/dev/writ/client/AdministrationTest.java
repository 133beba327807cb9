package dev.writ.client;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class AdministrationTest {
  @AutoClose private final LoopbackServer server = new LoopbackServer();

  @Test
  void aNewSecretStaysOutOfEntriesAndToString() {
    server.answer(201, "{\"key_id\":\"k1\",\"name\":\"bot\",\"key\":\"hush\"}");
    server.answer(201, "{\"key_id\":\"k2\",\"name\":\"acme\",\"key\":\"hush\"}");

    IssuedKey key =
        server
            .client()
            .keys()
            .create(
                KeyRequest.named("bot").roles(List.of("runtime")).expiresIn(Duration.ofHours(1)));
    CreatedTenant tenant = server.client().tenants().create("acme");

    assertThat(server.received.get(0).body())
        .isEqualTo("{\"name\":\"bot\",\"roles\":[\"runtime\"],\"expires_in\":3600}");
    assertThat(List.of(key.secret(), tenant.adminSecret())).containsOnly("hush");
    assertThat(key + key.entry().json() + tenant + tenant.tenant().json()).doesNotContain("hush");
  }

  @Test
  void listsKeysAcrossPages() {
    server.answer(200, "{\"keys\":[{\"key_id\":\"a\"}],\"next_cursor\":\"x&y\"}");
    server.answer(200, "{\"keys\":[{\"key_id\":\"b\"}],\"next_cursor\":null}");

    assertThat(server.client().keys().list()).extracting(KeyEntry::keyId).containsExactly("a", "b");
    assertThat(server.last().line()).isEqualTo("GET /v1/keys?cursor=x%26y");
  }

  @Test
  void anIdStaysOneSegmentUnderThePathPrefix() {
    server.answer(200, "{}");

    WritClient.create(server.url().resolve("/writ/"), "k").keys().revoke("../a b?");

    assertThat(server.last().line()).isEqualTo("DELETE /writ/v1/keys/..%2Fa%20b%3F");
  }

  @Test
  void activatesOnlyWhenAsked() {
    server.answer(201, "{\"active\":false}");
    server.answer(200, "{\"active\":true,\"tests_passed\":4}");

    server.client().policies().publish(new byte[1]);
    Publication second = server.client().policies().publishAndActivate(new byte[1]);

    assertThat(server.received)
        .extracting(LoopbackServer.Received::line)
        .containsExactly("POST /v1/policies", "POST /v1/policies?activate=true");
    assertThat(second.testsPassed()).isEqualTo(4);
  }
}
