package dev.writ.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.writ.cli.StandIn.Request;
import dev.writ.cli.StandIn.Run;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HaltCommandTest {
  private static final String HALT =
      """
      {'halt_id':'h1','scope':'agent','target':'list','reason':'odd','status':'active',
       'halted_by':'sam','halted_at':'2026-03-10T12:00:00Z',
       'evidence':{'log':'l','index':9,'hash':'h'},'open_action_count':140,
       'open_actions':[{'decision':6,'allowed_at':'2026-03-10T11:59:00Z','run_id':'t1',
                        'agent':'list','caller':'rt','action':'pay','dispatched':false}]}
      """;

  @AutoClose private final StandIn server = new StandIn();

  @Test
  void saysWhatIsStoppedWhatIsUnderWayAndHowToLiftIt() {
    server.answerInTurn(HALT, "{'records':[{}]}");

    Run run = server.writ("halt --agent list --reason odd");

    assertThat(run.err()).isEmpty();
    assertThat(run.out())
        .startsWith("HALTED  agent list\n")
        .contains(
            "140 allowed actions have no result yet", "pay (queued)", "halt lift h1 --reason");
  }

  @Test
  void warnsOfAnUnknownNameOnlyAfterHalting() {
    server.answerInTurn(HALT, "{'records':[]}");

    Run run = server.writ("halt --agent list --reason odd --json");

    assertThat(server.requests)
        .map(Request::line)
        .containsExactly("POST /v1/halts", "GET /v1/records?type=decision&limit=1&subject=list");
    assertThat(run.status()).isZero();
    assertThat(run.err()).contains("no check that names the agent 'list'");
  }

  @Test
  void aFailedSearchDoesNotFailTheHalt() {
    server.answerInTurn(HALT, "broken");

    Run run = server.writ("halt --agent list --reason odd");

    assertThat(run.status()).isZero();
    assertThat(run.err()).contains("could not search", "The halt is in force");
  }

  @Test
  void aLostAnswerIsNotTakenForAHalt() {
    Run run = server.writ("halt --tenant --reason odd");

    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).contains("may not be in force");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "halt",
        "halt --reason x",
        "halt --tenant",
        "halt --run r --tenant --reason x",
        "halt --run r --run s --reason x",
        "halt --tenant acme --reason x",
        "halt --tenant --reason see list",
        "halt lift h1"
      })
  void anUnclearOrderIsRefusedAndNothingIsSent(String command) {
    assertThat(server.writ(command).status()).isEqualTo(2);
    assertThat(server.requests).isEmpty();
  }
}
