package dev.writ.evidence.tree;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.writ.evidence.Conformance;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;

class MerkleVectorsTest {
  @Test
  void rootsMatch() throws IOException {
    Map<?, ?> roots =
        (Map<?, ?>)
            Conformance.parse(Files.readString(Conformance.folder("merkle").resolve("roots.json")));
    Frontier frontier = Frontier.EMPTY;
    List<String> found = new ArrayList<>(List.of(frontier.root().hex()));
    for (Object input : (List<?>) roots.get("leafInputsHex")) {
      frontier = frontier.append(Hash.leaf(HexFormat.of().parseHex((String) input)));
      found.add(frontier.root().hex());
    }
    assertThat(found).isEqualTo(roots.get("rootHexByTreeSize"));
  }

  @Test
  void inclusionCasesMatch() throws IOException {
    check(
        "inclusion.jsonl",
        c ->
            ProofVerifier.included(
                hash(c.get("leafHash"), "leaf"),
                number(c.get("leafIdx")),
                path(c),
                number(c.get("treeSize")),
                hash(c.get("root"), "root")));
  }

  @Test
  void consistencyCasesMatch() throws IOException {
    check(
        "consistency.jsonl",
        c ->
            ProofVerifier.consistent(
                number(c.get("size1")),
                hash(c.get("root1"), "root"),
                path(c),
                number(c.get("size2")),
                hash(c.get("root2"), "root")));
  }

  private static void check(String file, Predicate<Map<?, ?>> verifies) throws IOException {
    List<String> lines = Files.readAllLines(Conformance.folder("merkle").resolve(file));
    assertThat(lines).isNotEmpty();
    for (String line : lines) {
      Map<?, ?> vector = (Map<?, ?>) Conformance.parse(line);
      assertThat(!verifies.test(vector)).as(line).isEqualTo(vector.get("wantErr"));
    }
  }

  /**
   * A Hash always has 32 bytes. Values of other lengths are stretched, equal ones of a role alike.
   */
  private static Hash hash(Object base64, String role) {
    byte[] bytes = base64 instanceof String text ? Base64.getDecoder().decode(text) : new byte[0];
    return bytes.length == Hash.BYTES ? Hash.of(bytes) : Hash.sha256(role.getBytes(UTF_8), bytes);
  }

  private static long number(Object value) {
    return ((Number) value).longValue();
  }

  private static List<Hash> path(Map<?, ?> vector) {
    return vector.get("proof") instanceof List<?> path
        ? path.stream().map(step -> hash(step, "step")).toList()
        : List.of();
  }
}
