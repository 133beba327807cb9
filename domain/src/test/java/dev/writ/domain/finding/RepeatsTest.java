package dev.writ.domain.finding;

import static dev.writ.domain.finding.Samples.GITHUB;
import static dev.writ.domain.finding.Samples.json;
import static dev.writ.domain.finding.Samples.object;
import static org.assertj.core.api.Assertions.assertThat;

import dev.writ.domain.finding.Finding.Kind;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.Timeout.ThreadMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RepeatsTest {
  @Test
  void masksAndReportsRepeatsBeforeAndAfterTheSecret() {
    String text = "{'a': ['x§x'], 'password': '§', 'cmd': 'login §', 'b': 'pwd=§ or §', 'c': {}}";
    var document = json(text.replace("§", "hunter2xyz"));

    Scan scan = Scan.of(document);

    assertThat(scan.masked()).isEqualTo(json(text.replace("§", "[masked]")));
    assertThat(scan.maskedPointers()).containsExactly("/a/0", "/password", "/cmd", "/b");
    assertThat(scan.masked().get("c")).isSameAs(document.get("c"));
    assertThat(document).isEqualTo(json(text.replace("§", "hunter2xyz")));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "'url': 'postgres://ann:hunter2xyz@db'",
        "'args': ['--password', 'hunter2xyz']",
        "'headers': [{'name': 'Authorization', 'value': 'Token hunter2xyz'}]",
        "'password=hunter2xyz': 1"
      })
  void masksARepeatHoweverTheSecretWasRecognised(String member) {
    Scan scan = Scan.of(json("{'cmd': 'login HUNTER2xyz', " + member + "}"));

    assertThat(scan.masked().get("cmd").textValue()).isEqualTo("login [masked]");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        """
        {'subject': {'type': '§', 'id': '§'}, 'action': {'name': '§'},
         'resource': {'type': '§', 'id': '§', 'properties': {'labels': ['§']}},
         'context': {'run_id': '§', 'data_subjects': ['§']}}
        """,
        """
        {'id': '§', 'type': '§', 'status': '§', 'action': '§', 'labels': ['§'],
         'digest': '§', 'started_at': '§', 'cost': '§'}
        """,
        "{'§': 1, 'amount': §}"
      })
  void aPasswordCannotBlankTheActANameOrANumber(String text) {
    var document = json(text.replace("§", "25000000")).put("password", "25000000");

    Scan scan = Scan.of(document);

    assertThat(scan.masked()).isEqualTo(document.deepCopy().put("password", "[masked]"));
    assertThat(scan.maskedPointers()).containsExactly("/password");
  }

  @Test
  void sparesNothingThatOnlyResemblesTheAct() {
    String text =
        """
        {'password': '§', 'identity': '§', 'subject/id': '§',
         'action': {'a@example.com': '§', 'properties': {'id': '§', 'action': '§'}}}
        """;

    assertThat(Scan.of(json(text.replace("§", "hunter2xyz"))).masked())
        .isEqualTo(json(text.replace("§", "[masked]")));
  }

  @Test
  void stillMasksACredentialRecognisedInTheAct() {
    var document = object().put("password", "report").put("id", "report " + GITHUB);

    assertThat(Scan.of(document).masked().get("id").textValue()).isEqualTo("report [masked]");
  }

  @Test
  void doesNotChaseASecretOfUnderSixCharacters() {
    Scan scan = Scan.of(json("{'passwords': ['admin', 'sesame'], 'cmd': 'admin sesame'}"));

    assertThat(scan.masked().get("cmd").textValue()).isEqualTo("admin [masked]");
  }

  @Test
  void aPasswordCannotHidePersonalDataFromThePolicy() {
    Scan scan = Scan.of(json("{'password': 'example.com', 'to': 'ann@example.com'}"));

    assertThat(scan.findings())
        .contains(new Finding(Kind.EMAIL, "/to"), new Finding(Kind.CREDENTIAL, "/to"));
  }

  // The time limit only ends a hang: trying each secret on each string takes far longer.
  @Test
  @Timeout(value = 120, threadMode = ThreadMode.SEPARATE_THREAD)
  void finishesOnManySecretsEachRepeated() {
    var document = object();
    var commands = document.putArray("commands");
    var arguments = document.putArray("args");
    for (int i = 0; i < 100_000; i++) {
      commands.add("run hunter" + i);
      arguments.add("--password").add("hunter" + i);
    }

    assertThat(Scan.of(document).masked().toString().contains("hunter")).isFalse();
  }
}
