package dev.writ.system.evidence;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.writ.domain.program.Programs;
import dev.writ.system.fixture.Checks;
import dev.writ.system.fixture.Client;
import dev.writ.system.fixture.Cluster;
import dev.writ.system.fixture.Reply;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Go's sumdb packages, which share no code with Writ, accept its checkpoints, tiles and proofs. */
class GoInteropTest {
  /** Where Debian's golang-golang-x-mod-dev puts them. */
  private static final Path GO_PATH = Path.of("/usr/share/gocode");

  @Test
  void goAcceptsTheLog() throws Exception {
    boolean installed = Files.isDirectory(GO_PATH.resolve("src/golang.org/x/mod/sumdb"));
    assumeTrue(installed || System.getenv("CI") != null, "Go and x/mod are not installed");
    Client client = Cluster.newTenant().withPolicy(Checks.ALLOW_ALL);
    String checks = String.join(",", Collections.nCopies(600, Checks.refund(1)));
    client.post(Client.EVALUATIONS, "{'evaluations': [" + checks + "]}").expect(200);

    Path source = Programs.home().resolve("system-tests/src/test/go/checklog.go");
    ProcessBuilder go =
        new ProcessBuilder("go", "run", source.toString()).redirectErrorStream(true);
    go.environment()
        .putAll(
            Map.of(
                "GO111MODULE", "off",
                "CGO_ENABLED", "0",
                "GOPATH", GO_PATH.toString(),
                "WRIT_URL", client.url().toString(),
                "WRIT_API_KEY", client.key()));
    Process process = go.start();

    assertThat(new String(process.getInputStream().readAllBytes(), UTF_8))
        .isEqualTo("accepted " + client.logSize() + " records\n");
    assertThat(process.waitFor()).isZero();
  }

  @Test
  void aTileBeyondTheLogIsNotServed() {
    Client client = Cluster.newTenant();
    long size = client.logSize();

    Reply tile = client.get("/v1/log/tile/0/000.p/" + size).expect(200);
    assertThat(tile.response().body()).hasSize(32 * (int) size);
    assertThat(tile.header("Cache-Control")).startsWith("private");
    for (String path :
        List.of("0/000.p/" + (size + 1), "0/000", "1/000.p/1", "0/0", "entries/001.p/1")) {
      client.get("/v1/log/tile/" + path).refused(404, "not_found");
    }
    client.get("/v1/log/proof/" + size).refused(404, "not_found");
  }
}
