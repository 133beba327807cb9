package dev.writ.system.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.sun.net.httpserver.HttpServer;
import dev.writ.system.launcher.Checkout.Result;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ProvideTest {
  private static final String MICROMAMBA =
      """
      echo "micromamba $*" >>"$CALLS"
      echo 'Resolving'
      while [ "$1" != --prefix ]; do shift; done
      mkdir -p "$2/bin"
      for program in opa postgres; do : >"$2/bin/$program"; chmod +x "$2/bin/$program"; done
      while [ -e hold ]; do sleep 0.02; done
      exit "${STATUS-0}"
      """;
  private static final byte[] RELEASE = ("#!/bin/sh\n" + MICROMAMBA).getBytes(UTF_8);

  @TempDir Path temp;
  private Checkout checkout;
  private Path cache;
  private HttpServer releases;

  @BeforeEach
  void checkOut() throws IOException, NoSuchAlgorithmException {
    checkout = new Checkout(temp);
    cache = Path.of(checkout.environment.get("HOME"), ".cache/writ");
    checkout.write(
        "scripts/programs.txt",
        """
        opa         opa       1.17.0  pinned  https://opa.example
        postgresql  postgres  18.6    15      https://postgresql.example
        micromamba  linux-64  2.0-1   %s
        """
            .formatted(
                HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(RELEASE))));
    checkout.standIn("uname", "case $1 in -s) echo Linux ;; -m) echo ${MACHINE-x86_64} ;; esac");
    checkout.environment.put("WRIT_PROGRAM_PATH", checkout.bin.toString());

    releases = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    releases.start();
    checkout.environment.put(
        "WRIT_MICROMAMBA_URL", "http://127.0.0.1:" + releases.getAddress().getPort());
  }

  @AfterEach
  void stopServing() {
    releases.stop(0);
  }

  @Test
  void usesTheMachinesCopyOnlyAtThePinnedVersion() throws IOException {
    checkout.standIn("micromamba", MICROMAMBA);
    Path opa = checkout.standIn("opa", "echo 'Version: 1.17.0'");
    assertThat(provide("opa")).isEqualTo(new Result(0, opa + "\n", ""));

    checkout.standIn("opa", "echo 'Version: 0.70.0'");
    assertThat(provide("opa").out()).isEqualTo(cache + "/opa-1.17.0/bin/opa\n");
    assertThat(provide("opa").err()).isEmpty();
    assertThat(checkout.calls())
        .singleElement()
        .asString()
        .endsWith("-c conda-forge --override-channels opa=1.17.0");
  }

  @Test
  void followsALinkToPostgresAndHoldsToAMajorVersion() throws IOException {
    checkout.standIn("micromamba", MICROMAMBA);
    Path postgres = installPostgres("16.4");

    assertThat(provide("postgresql").out()).isEqualTo(postgres + "\n");
    assertThat(provide("postgresql", "16").out()).isEqualTo(postgres + "\n");
    assertThat(provide("postgresql", "15").out()).startsWith(cache + "/postgresql-15/");
    assertThat(provide("postgresql", "18").out()).startsWith(cache + "/postgresql-18.6/");
  }

  @Test
  void passesOverAPostgresThatIsTooOldOrLacksInitdb() throws IOException {
    checkout.standIn("micromamba", MICROMAMBA);
    installPostgres("14.9");
    assertThat(provide("postgresql").out()).startsWith(cache.toString());

    Files.delete(installPostgres("16.4").resolveSibling("initdb"));
    assertThat(provide("postgresql").out()).startsWith(cache.toString());
  }

  @Test
  void doesNotTrustAnInstallThatBrokeOff() throws IOException {
    checkout.standIn("micromamba", MICROMAMBA);
    checkout.environment.put("STATUS", "1");
    assertFailure(provide("opa"), "micromamba failed");

    checkout.environment.remove("STATUS");
    assertThat(provide("opa").status()).isZero();
    assertThat(checkout.calls()).hasSize(2);
  }

  @Test
  void twoAtOnceInstallOnce() throws IOException {
    checkout.standIn("micromamba", MICROMAMBA);
    Path hold = Files.createFile(temp.resolve("hold"));
    Process first = checkout.start("scripts/provide", "opa");
    await().until(() -> !checkout.calls().isEmpty());
    Process second = checkout.start("scripts/provide", "opa");
    String waiting = second.errorReader(UTF_8).readLine();
    Files.delete(hold);

    assertThat(waiting).contains("waiting for another install");
    assertThat(Result.of(second).out()).isNotEmpty().isEqualTo(Result.of(first).out());
    assertThat(checkout.calls()).hasSize(1);
  }

  @Test
  void fetchesMicromambaWhereItIsMissing() throws IOException {
    serve(RELEASE);

    assertThat(provide("opa").out()).isEqualTo(cache + "/opa-1.17.0/bin/opa\n");
  }

  @Test
  void neverRunsADownloadWithAnotherChecksum() throws IOException {
    serve(("#!/bin/sh\n" + MICROMAMBA + "# altered").getBytes(UTF_8));

    assertFailure(provide("opa"), "checksum");
    assertFailure(provide("opa"), "checksum");
    assertThat(checkout.calls()).isEmpty();
  }

  @Test
  void reportsAMissingRelease() throws IOException {
    assertFailure(provide("opa"), "404");
  }

  @Test
  void fetchesNothingForAPlatformWithoutAChecksum() throws IOException {
    checkout.environment.put("MACHINE", "riscv64");

    assertFailure(provide("opa"), "no release of it is pinned for Linux-riscv64");
  }

  @Test
  void refusesAnUnknownNameOrVersion() throws IOException {
    assertThat(provide("micromamba").err()).contains("not a known program");
    assertThat(provide("emacs").err()).contains("'emacs' is not a known program");
    assertThat(provide("postgresql", "../15").err()).contains("not a major version");
  }

  private Result provide(String... arguments) throws IOException {
    return checkout.run("scripts/provide", arguments);
  }

  private static void assertFailure(Result result, String cause) {
    assertThat(result.status()).isEqualTo(1);
    assertThat(result.out()).isEmpty();
    assertThat(result.err()).contains("opa 1.17.0", cause, "by hand (https://opa.example)");
  }

  private Path installPostgres(String version) throws IOException {
    Path folder = temp.toRealPath().resolve("postgresql " + version);
    Checkout.executable(folder.resolve("initdb"), "");
    Checkout.executable(folder.resolve("pg_ctl"), "");
    Path postgres =
        Checkout.executable(folder.resolve("postgres"), "echo 'postgres (PostgreSQL)' " + version);
    Files.deleteIfExists(checkout.bin.resolve("postgres"));
    Files.createSymbolicLink(checkout.bin.resolve("postgres"), postgres);
    return postgres;
  }

  private void serve(byte[] release) {
    releases.createContext(
        "/2.0-1/micromamba-linux-64",
        exchange -> {
          exchange.sendResponseHeaders(200, release.length);
          exchange.getResponseBody().write(release);
          exchange.close();
        });
  }
}
