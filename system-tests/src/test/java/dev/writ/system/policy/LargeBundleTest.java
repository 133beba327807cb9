package dev.writ.system.policy;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.writ.system.fixture.Checks;
import dev.writ.system.fixture.Client;
import dev.writ.system.fixture.Cluster;
import dev.writ.system.fixture.Evidence;
import java.io.IOException;
import java.net.Socket;
import java.nio.file.Files;
import java.time.Duration;
import java.util.HexFormat;
import java.util.Map;
import java.util.Random;
import java.util.StringJoiner;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** A bundle just under the limit, on servers with the usual heap. */
class LargeBundleTest {
  private static final int KEYS = 660_000;

  private static Client admin;

  @BeforeAll
  static void publishSixtyThreeMebibytes() {
    Random random = new Random(1);
    byte[] key = new byte[48];
    StringJoiner data = new StringJoiner(",", "{", ",\"last\":\"allow\"}");
    for (int i = 0; i < KEYS; i++) {
      random.nextBytes(key);
      data.add("\"" + HexFormat.of().formatHex(key) + "\":1");
    }
    admin = Cluster.newTenant();
    String rules = "package writ\n\ndecision := {\"effect\": data.list.last}\n";
    admin.publish(Map.of("policy.rego", rules, "list/data.json", data.toString())).expect(201);
  }

  /** Each server unloads the large version when it next meets the tenant. */
  @AfterAll
  static void unload() {
    admin.withPolicy(Checks.ALLOW_ALL).check(Checks.refund(1));
    admin.at(Cluster.SECOND).check(Checks.refund(1));
  }

  @Test
  void aServerThatNeverSawItLoadsItFromTheDatabase() {
    assertThat(admin.check(Checks.refund(1200)).allowed()).isTrue();
    assertThat(admin.at(Cluster.SECOND).check(Checks.refund(1200)).allowed()).isTrue();
  }

  @Test
  void itIsExportedWhole() throws IOException {
    Evidence evidence = Evidence.export(admin.at(Cluster.SECOND));

    evidence.verified();
    assertThat(Files.size(evidence.file())).isGreaterThan(KEYS * 48L);
  }

  @Test
  void stalledDownloadsHoldOnlyTheirTenantsSlotsAndOnlyWhileTheyLast() throws IOException {
    Socket first = stalledExport();
    Socket second = stalledExport();
    try (first;
        second) {
      long before = admin.logSize();

      assertThat(admin.post("/v1/exports", "{}").refused(503, "overloaded")).contains("2 exports");
      assertThat(admin.logSize()).isEqualTo(before);
      Evidence.export(Cluster.newTenant()).verified();
    }
    await()
        .atMost(Duration.ofSeconds(30))
        .until(() -> admin.post("/v1/exports", "{}").status() == 200);
  }

  private static Socket stalledExport() throws IOException {
    Socket socket = new Socket(admin.url().getHost(), admin.url().getPort());
    String request =
        "POST /v1/exports HTTP/1.1\r\nHost: writ\r\nAuthorization: Bearer %s\r\n"
            + "Content-Type: application/json\r\nContent-Length: 2\r\n\r\n{}";
    socket.getOutputStream().write(request.replace("%s", admin.key()).getBytes(US_ASCII));
    assertThat(socket.getInputStream().readNBytes(12)).asString(US_ASCII).endsWith("200");
    return socket;
  }
}
