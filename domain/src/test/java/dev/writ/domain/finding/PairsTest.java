package dev.writ.domain.finding;

import static dev.writ.domain.finding.Samples.json;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PairsTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'headers': [{'name': 'X-Api-Key', 'value': '§'}, {'name': 'Accept', 'value': 'text'}]}",
        "{'env': [{'Value': '§', 'Key': 'DB_PASSWORD'}]}",
        "{'name': 'Database', 'key': 'password', 'value': ['§']}",
        "{'headers': [['Accept', 'text'], ['Authorization', '§']]}",
        "{'args': ['mysql', '--password', '§', 'shop']}",
        "{'args': ['-passphrase', '§']}"
      })
  void masksAValueThatStandsBesideASecretsName(String document) {
    for (String secret : new String[] {"x", "-open sesame"}) {
      Scan scan = Scan.of(json(document.replace("§", secret)));

      assertThat(scan.masked()).isEqualTo(json(document.replace("§", "[masked]")));
      assertThat(scan.maskedPointers()).hasSize(1);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'name': 'token', 'value': 'ETH'}",
        "{'name': 'password', 'value': '${DB_PASSWORD}', 'type': 'string'}",
        "{'name': null, 'key': ['password'], 'value': 'text'}",
        "{'fields': ['password', 'email']}",
        "{'rows': [['password', 'email', 'name']]}",
        "{'args': ['--password', '--verbose', '--no-password', 'shop', '--password']}",
        "{'args': ['--level=secret', 'file', '--password-file', 'path']}",
        "{'context': {'data_subjects': ['--password', 'customer-7']}}",
        "{'labels': ['--secret', 'residency:eu']}"
      })
  void leavesOtherNeighboursAlone(String document) {
    assertThat(Scan.of(json(document)).findings()).isEmpty();
  }
}
