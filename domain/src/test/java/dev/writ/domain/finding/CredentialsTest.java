package dev.writ.domain.finding;

import static dev.writ.domain.finding.Samples.kindsIn;
import static dev.writ.domain.finding.Samples.object;
import static dev.writ.domain.finding.Samples.opaque;
import static org.assertj.core.api.Assertions.assertThat;

import dev.writ.domain.finding.Finding.Kind;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class CredentialsTest {
  private static final String PEM_BEGIN = "-----BEGIN RSA " + "PRIVATE KEY-----\r\n";

  static List<String> tokens() {
    return List.of(
        Samples.WRIT,
        Samples.GITHUB,
        "AKIA" + "ABCDEFGH23456722",
        "github" + "_pat_" + opaque(22) + "_" + opaque(59),
        "glpat" + "-" + opaque(20),
        "xoxb" + "-1234567890-" + opaque(24),
        "hooks.slack.com" + "/services/T0000/B0000/" + opaque(24),
        "sk" + "_live_" + opaque(24),
        "sk" + "-" + opaque(48),
        "sk" + "-proj-" + opaque(20) + "_" + opaque(60),
        "sk" + "-ant-api03-" + opaque(90),
        "AIza" + opaque(35),
        "ya29" + "." + opaque(60),
        "npm" + "_" + opaque(36),
        "eyJ" + opaque(17) + ".eyJ" + opaque(40) + "." + opaque(43),
        "eyJ" + opaque(17) + ".." + opaque(16) + "." + opaque(40) + "." + opaque(22),
        PEM_BEGIN + opaque(64) + "\r\n-----END RSA " + "PRIVATE KEY-----");
  }

  @ParameterizedTest
  @MethodSource("tokens")
  void masksAWellKnownTokenAndNothingAroundIt(String token) {
    for (String text : List.of("@", "use @ now", "鍵は@です", "a\\n@", "q%3D@&b", "('@', '@')")) {
      assertThat(Scan.maskText(text.replace("@", token))).isEqualTo(text.replace("@", "[masked]"));
    }
    assertThat(kindsIn(token)).containsExactly(Kind.CREDENTIAL);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "password=§",
        "https://example.com/?user=a&PASSWORD=§&page=2",
        "Server=db;Pwd=§;Database=x",
        "export DB_PASSWORD='§' && run",
        "mysql --password=§ -h db",
        "db:\r\n  password: §\r\n  port: 1",
        "my password: § please reset it",
        "{\"client_secret\": \"§\", \"a\": 1}",
        "{\\\"apiKey\\\":\\\"§\\\"}",
        "config['password'] => '§'",
        "secret := \"§\"",
        "X-Api-Key: §",
        "Authorization: Token §",
        "postgres://writ:§@db.example.com:5432/writ",
        "redis://:§@cache"
      })
  void masksAValueThatItsSurroundingsCallSecret(String text) {
    for (String secret : List.of("hunter2", "p@ss;w:rd&!", "pässwörd1")) {
      String masked = Scan.maskText(text.replace("§", secret));
      assertThat(masked).isEqualTo(text.replace("§", "[masked]"));
      assertThat(kindsIn(text.replace("§", secret))).containsExactly(Kind.CREDENTIAL);
      assertThat(kindsIn(masked)).isEmpty();
    }
  }

  @Test
  void masksAQuotedValueUpToItsClosingQuote() {
    assertThat(Scan.maskText("password=\"two \\\" words\" next"))
        .isEqualTo("password=\"[masked]\" next");
  }

  @Test
  void masksBearerAndBasicValues() {
    String basic =
        Base64.getEncoder().encodeToString("ann:pw".repeat(2).getBytes(StandardCharsets.UTF_8));
    assertThat(Scan.maskText("sent bearer " + opaque(12) + " and Basic " + basic + " too"))
        .isEqualTo("sent bearer [masked] and Basic [masked] too");
  }

  @Test
  void masksAPrivateKeyThatWasCutShort() {
    assertThat(Scan.maskText("key " + PEM_BEGIN + opaque(64))).isEqualTo("key [masked]");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "The bearer of this letter has a basic understanding of Bearer authentication.",
        "Forgot your password: follow the link",
        "risk-assessment-for-the-fourth-quarter-2026 sk-learn-compatible-estimators-2",
        "max_tokens=4096&page_token=aB3dE6gH9aB3dE6gH9aB3dE6gH9&token=ETH",
        "password=${DB_PASSWORD} password=**** secret: true",
        "PWD=/home/ann",
        "arn:aws:secretsmanager:eu-west-1:123456789012:secret:prod-db1",
        "https://example.com:8443/a:b",
        "-----BEGIN PUBLIC KEY-----",
        "writ_0123456789abcdef"
      })
  void leavesOrdinaryTextAlone(String text) {
    assertThat(Scan.maskText(text)).isEqualTo(text);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "password",
        "PASSWORD",
        "db.password",
        "newPassword2",
        "Pass Word",
        "secret",
        "client-secret",
        "api_key",
        "apiKey",
        "X-API-KEY",
        "Authorization",
        "access_token",
        "aws_secret_access_key"
      })
  void masksTheValueOfAMemberNamedLikeASecret(String name) {
    assertThat(Scan.of(object().put(name, "open sesame")).masked())
        .isEqualTo(object().put(name, "[masked]"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "max_tokens",
        "token_count",
        "nextPageToken",
        "continuation_token",
        "password_policy",
        "secretary",
        "secret_name",
        "prior_authorization",
        "idempotency_key",
        "key"
      })
  void leavesMembersWithSimilarNamesAlone(String name) {
    assertThat(Scan.of(object().put(name, opaque(32))).findings()).isEmpty();
  }

  @Test
  void takesATokenForASecretOnlyWhenItIsOpaqueAndNotAPagePosition() {
    var document = object().put("token", "ETH").put("vault_token", opaque(24));
    document.putObject("page").put("token", "zY7".repeat(8));
    assertThat(Scan.of(document).maskedPointers()).containsExactly("/vault_token");
  }
}
