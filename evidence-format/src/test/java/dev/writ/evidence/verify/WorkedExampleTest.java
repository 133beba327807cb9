package dev.writ.evidence.verify;

import static org.assertj.core.api.Assertions.assertThat;

import dev.writ.evidence.Conformance;
import dev.writ.evidence.checkpoint.VerifierKey;
import dev.writ.evidence.record.Part;
import dev.writ.evidence.text.StrictBase64;
import dev.writ.evidence.tree.Hash;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/**
 * The example in the format's documentation is permanent: it must always be written and verified.
 */
class WorkedExampleTest extends VerifierFixture {
  private static final String CONTENT =
      "{\"action\":{\"name\":\"refund\",\"properties\":{\"amount\":1e2}}}";

  @Test
  void theDocumentedExportVerifies() throws IOException {
    ExportFiles export = new ExportFiles(Map.of()).with(POLICY_FILE, block("writ.rego"));
    for (String file : List.of(CHECKPOINT, RECORDS, CONTROL)) {
      export = export.with(file, block(file));
    }
    assertThat(VerifierKey.parse(block("key"))).isEqualTo(assertValid(export).key());
  }

  @Test
  void theDocumentedExportIsWhatTheWriterGives() throws IOException {
    TestLog log = new TestLog();
    log.decide(TestLog.RUN, CONTENT);
    ExportFiles export = log.exportLog();
    Part.Present content = (Part.Present) log.entries.get(1).parts().get(Part.CONTENT);
    String values =
        String.format(
            """
            commitment of record 1's content  %s
            hash of record 0                  %s
            hash of record 1                  %s
            hash of record 2                  %s
            node over records 0 and 1         %s
            root, over that node and record 2 %s
            SHA-256 of writ.rego              %s
            """,
            content.commitment(),
            log.link(0).hash(),
            log.link(1).hash(),
            log.link(2).hash(),
            Hash.node(log.link(0).hash(), log.link(1).hash()),
            log.checkpoint().root(),
            Hash.sha256(TestLog.BUNDLE.get("writ.rego")).hex());
    for (String file : List.of(CHECKPOINT, RECORDS, CONTROL)) {
      assertThat(block(file)).isEqualTo(export.text(file));
    }
    assertThat(block("values")).isEqualTo(values);
    assertThat(block("commitment")).contains(StrictBase64.encode(content.salt()), CONTENT);
  }

  private static String block(String name) throws IOException {
    String page = Files.readString(Conformance.HOME.resolve("docs/evidence-format.md"));
    Matcher block =
        Pattern.compile("(?s)```\\w+ " + Pattern.quote(name) + "\n(.*?)```").matcher(page);
    assertThat(block.find()).as("a block named %s", name).isTrue();
    return block.group(1);
  }
}
