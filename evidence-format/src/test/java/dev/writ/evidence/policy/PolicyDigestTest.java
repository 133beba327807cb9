package dev.writ.evidence.policy;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.writ.evidence.tree.Hash;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PolicyDigestTest {
  @Test
  void filesAreListedInTheOrderOfTheirUtf8Bytes() {
    // By UTF-16 code unit the emoji would come first.
    byte[] empty = new byte[0];
    String hex = Hash.sha256().hex();
    String listing = hex + "  a/b\n" + hex + "  \uFB33\n" + hex + "  😀\n";
    PolicyDigest digest = PolicyDigest.of(Map.of("😀", empty, "\uFB33", empty, "a/b", empty));
    assertThat(digest).hasToString("sha256:" + Hash.sha256(listing.getBytes(UTF_8)).hex());
    assertThat(PolicyDigest.parse(digest.toString())).isEqualTo(digest);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "/a", "a//b", "../a", "./a", "a/", "a\nb"})
  void aPathThatIsAmbiguousOrLeavesItsFolderIsRefused(String path) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> PolicyDigest.of(Map.of(path, new byte[0])));
  }
}
