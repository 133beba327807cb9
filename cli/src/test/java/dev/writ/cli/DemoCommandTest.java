package dev.writ.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.writ.cli.StandIn.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** How the demo fails. Its whole story needs the built product, and is a system test. */
class DemoCommandTest {
  @AutoClose private final StandIn server = new StandIn();
  @TempDir Path home;

  private void launcher(String script) throws IOException {
    Path file = Files.writeString(home.resolve("writ"), "#!/bin/sh\n" + script);
    assertThat(file.toFile().setExecutable(true)).isTrue();
    server.home = home;
  }

  @Test
  void itsServerGetsNoneOfTheUsersSettings() throws IOException {
    launcher("echo \"url=$WRIT_URL db=$WRIT_DATABASE_URL cache=$WRIT_CACHE_DIR\"; exit 2");
    server.environment.putAll(Map.of("WRIT_DATABASE_URL", "production", "WRIT_CACHE_DIR", "c"));

    Run run = server.writ("demo");

    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).contains("did not start", "url= db= cache=c");
    assertThat(server.requests).isEmpty();
  }

  @Test
  void aStepThatTurnsOutOtherwiseFailsItAndLeavesNothingBehind() throws IOException {
    launcher(
        """
        cd "$(dirname "$0")"; echo $$ > pid; echo "$3" > data
        mkdir "$3"; echo key > "$3/admin.key"; echo %s > "$3/url"
        exec sleep 60
        """
            .formatted(server.url()));
    server.answer(
        200,
        """
        {"key":"k","decision":true,"context":{"evidence":{"log":"l","index":1,"hash":""}},
         "events":[{}]}
        """);

    Run run = server.writ("demo --keep");

    assertThat(run.status()).isEqualTo(1);
    assertThat(run.err()).contains("expected that step to be denied for action.over_limit");
    assertThat(ProcessHandle.of(Long.parseLong(Files.readString(home.resolve("pid")).strip())))
        .isEmpty();
    assertThat(Path.of(Files.readString(home.resolve("data")).strip()).getParent()).doesNotExist();
  }
}
