package dev.writ.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.writ.evidence.checkpoint.Checkpoint;
import dev.writ.evidence.checkpoint.SigningKey;
import dev.writ.evidence.export.ExportScope;
import dev.writ.evidence.export.ExportWriter;
import dev.writ.evidence.record.Entry;
import dev.writ.evidence.record.Header;
import dev.writ.evidence.record.Kept;
import dev.writ.evidence.record.Link;
import dev.writ.evidence.record.LogCreated;
import dev.writ.evidence.record.Part;
import dev.writ.evidence.record.Source;
import dev.writ.evidence.tree.Frontier;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** The export of a log that holds only its first record and that of the export. */
final class SmallExport {
  static final String ORIGIN = "writ/test";
  static final SigningKey KEY = SigningKey.fromSeed(ORIGIN, new byte[32]);

  private SmallExport() {}

  static byte[] zip() throws IOException {
    return zip("{\"tenant\":\"acme\"}");
  }

  /** With this as the first record's content, whatever its header committed to. */
  static byte[] zip(String content) throws IOException {
    Kept created = new LogCreated(ORIGIN, KEY.verifierKey()).kept();
    Entry first =
        new Entry(header(LogCreated.TYPE, created, null), Map.of("content", part(content)));
    Link link = new Link(0, first.leafHash());
    Entry last =
        new Entry(
            header(ExportScope.TYPE, ExportScope.wholeLog(2).kept(), link),
            Map.of("content", part("{\"tenant\":\"acme\"}")));
    Frontier tree = Frontier.EMPTY.append(first.leafHash()).append(last.leafHash());
    ByteArrayOutputStream zip = new ByteArrayOutputStream();
    try (ExportWriter writer = new ExportWriter(zip)) {
      writer.checkpoint(KEY.sign(new Checkpoint(ORIGIN, 2, tree.root())));
      writer.record(first, null);
      writer.record(last, null);
      writer.control(first, List.of(last.leafHash()));
      writer.finish();
    }
    return zip.toByteArray();
  }

  private static Part.Present part(String json) {
    return Part.Present.of(new byte[32], json.getBytes(UTF_8));
  }

  private static byte[] header(String type, Kept kept, Link previous) {
    boolean first = previous == null;
    return new Header(
            first ? 0 : 1,
            StandIn.NOW,
            type,
            Source.OBSERVED,
            first ? null : previous.hash(),
            first,
            previous,
            null,
            null,
            null,
            List.of(),
            Map.of("content", part("{\"tenant\":\"acme\"}").commitment()),
            kept,
            List.of())
        .encode();
  }
}
