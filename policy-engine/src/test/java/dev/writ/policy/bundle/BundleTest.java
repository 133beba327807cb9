package dev.writ.policy.bundle;

import static dev.writ.policy.Policies.ALLOW;
import static dev.writ.policy.Policies.bundle;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.writ.domain.program.Programs;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BundleTest {
  private static final String BOM = Character.toString(0xFEFF);

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
  void theDigestDoesNotDependOnHowAFileWasSaved(String encoding) throws Exception {
    String text = ALLOW + "# Tromsø 🙂\n";
    for (String mark : List.of("", BOM, BOM + BOM)) {
      for (String lineEnd : List.of("\n", "\r\n", "\r")) {
        byte[] saved = (mark + text.replace("\n", lineEnd)).getBytes(Charset.forName(encoding));
        assertThat(Bundle.of(Map.of("p.rego", saved)).digest())
            .isEqualTo(bundle("p.rego", text).digest());
      }
    }
  }

  @Test
  void normalisingAgainChangesNothing() throws Exception {
    Bundle bundle = bundle("p.rego", BOM + ALLOW + "\r\r\n", "a/b/data.yml", "x: 1\r\n");
    bundle.writeTo(folder);

    assertThat(Bundle.fromFolder(folder, 1000)).isEqualTo(bundle);
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE"})
  void aLongFileIsNormalisedWhereverItsPiecesEnd(String encoding) throws Exception {
    String text = ALLOW + "#ø🙂x\n".repeat(40_001) + "#ø🙂xy\n".repeat(40_001);
    byte[] saved = text.replace("\n", "\r\n").getBytes(Charset.forName(encoding));

    assertThat(Bundle.of(Map.of("p.rego", saved)).files().get("p.rego").text()).isEqualTo(text);
  }

  @Test
  void regoAndTheManifestHaveLimitsOfTheirOwn() {
    String half = "#".repeat(2 << 20);

    assertThatThrownBy(() -> bundle("p.rego", ALLOW, "a.rego", half, "b.rego", half))
        .hasMessageContaining("Rego is past the limit of 4194304 bytes");
    assertThatThrownBy(() -> bundle("p.rego", ALLOW, ".manifest", "{}" + " ".repeat(256 << 10)))
        .hasMessageContaining("manifest is past the limit");
  }

  @Test
  void namesTheLineThatIsNotUtf8() {
    byte[] latin1 = (ALLOW + "# Tromsø\n").getBytes(ISO_8859_1);

    assertThatThrownBy(() -> Bundle.of(Map.of("p.rego", latin1)))
        .hasMessage("p.rego:4: this line is not UTF-8 text; save the file as UTF-8");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        ".git/x.rego",
        ".regal/config.yaml",
        ".#p.rego",
        "#p.rego#",
        "p.rego~",
        "p.rego.bak",
        "data.yaml.orig",
        "README.md",
        "input.json",
        "__MACOSX/p.rego"
      })
  void skipsWhatIsNoPartOfAPolicy(String path) throws Exception {
    assertThat(bundle("p.rego", ALLOW, path, "{").files()).containsOnlyKeys("p.rego");
  }

  @ParameterizedTest
  @CsvSource({
    "Data.yaml, rename it to data.yaml",
    "a/data.JSON, rename it to data.json",
    "policy.REGO, rename it to policy.rego",
    "policy.rego.txt, rename it to policy.rego",
    "agents.yaml, move it to agents/data.yaml",
    "data.csv, save it as data.json",
    "policy.wasm, compiled policy",
    "plan.json, compiled policy",
    "a/.manifest, belongs at the top",
    "system/authz/data.json, reserved",
    "../x.rego, must be relative",
    "/x.rego, must be relative",
    "a\\x.rego, must be relative",
    "P.rego, letter case",
    "p.rego/q.rego, both a file and a folder"
  })
  void refusesByNameWhatWouldNotActAsMeant(String path, String advice) {
    assertThatThrownBy(() -> bundle("p.rego", ALLOW, path, "{}"))
        .isInstanceOf(BundleRejected.class)
        .hasMessageContaining(advice);
  }

  @Test
  void doesNotFollowALinkOutOfTheFolder(@TempDir Path outside) throws Exception {
    bundle("p.rego", ALLOW).writeTo(folder);
    Files.createSymbolicLink(folder.resolve("lib"), outside);
    Files.createSymbolicLink(
        folder.resolve("data.json"), Files.writeString(outside.resolve("x"), "{}"));

    assertThatThrownBy(() -> Bundle.fromFolder(folder, 1000))
        .hasMessageContainingAll("data.json: this is a link", "lib: this is a link");
  }

  @Test
  void aFolderMayFillItsLimitButNotPassIt() throws Exception {
    bundle("p.rego", ALLOW).writeTo(folder);

    assertThat(Bundle.fromFolder(folder, ALLOW.length()).files()).hasSize(1);
    assertThatThrownBy(() -> Bundle.fromFolder(folder, ALLOW.length() - 1))
        .isInstanceOf(BundleTooLarge.class);
  }

  @Test
  void saysWhenAFolderIsMissingOrHoldsNoPolicy() {
    assertThatThrownBy(() -> Bundle.fromFolder(folder.resolve("x"), 1))
        .hasMessageEndingWith("does not exist");
    assertThatThrownBy(() -> Bundle.fromFolder(folder, 1)).hasMessageContaining("no .rego file");
  }

  @Test
  void theStarterPolicyIsTheRegoFolder() throws Exception {
    assertThat(StarterPolicy.bundle())
        .isEqualTo(Bundle.fromFolder(Programs.home().resolve("rego"), Long.MAX_VALUE));
  }
}
