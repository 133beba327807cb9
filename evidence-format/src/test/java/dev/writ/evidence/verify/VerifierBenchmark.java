package dev.writ.evidence.verify;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.writ.evidence.checkpoint.Checkpoint;
import dev.writ.evidence.export.ExportScope;
import dev.writ.evidence.export.ExportWriter;
import dev.writ.evidence.record.Entry;
import dev.writ.evidence.record.Header;
import dev.writ.evidence.record.Link;
import dev.writ.evidence.record.Part;
import dev.writ.evidence.record.RunLink;
import dev.writ.evidence.record.Source;
import dev.writ.evidence.tree.MemoryTiles;
import dev.writ.evidence.tree.TiledTree;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;

/**
 * Not a test. {@code write FILE RECORDS} makes a log with a run for each record; {@code verify
 * FILE} times it.
 */
public final class VerifierBenchmark {
  private static final String CONTENT =
      """
      {"subject":{"type":"agent","id":"support-bot"},"action":{"name":"payments.refund",\
      "properties":{"amount":%d}},"resource":{"type":"order","id":"A-%d"},"context":{"run_id":"%s"}}\
      """;
  private static final String FACTS =
      """
      {"writ":{"caller":{"id":"support","kind":"service","tenant":"default","roles":["runtime"],\
      "groups":[]},"time":"%s","findings":[]},"decision":{"effect":"allow","reasons":[]},"engine":"opa"}\
      """;

  private interface EntrySink {
    void accept(Entry entry) throws IOException;
  }

  private VerifierBenchmark() {}

  public static void main(String[] args) throws IOException {
    Path file = Path.of(args[1]);
    if (args[0].equals("write")) {
      write(file, Integer.parseInt(args[2]));
    } else {
      long start = System.nanoTime();
      Verification result =
          new ExportVerifier(List.of(TestLog.KEY.verifierKey())).verify(file, Progress.NONE);
      System.out.printf("%.1f s %s%n", (System.nanoTime() - start) / 1e9, result);
    }
  }

  /** The checkpoint comes first in the file, so the records are generated twice. */
  private static void write(Path file, int size) throws IOException {
    Entry first = new TestLog().entries.get(0);
    MemoryTiles tiles = new MemoryTiles();
    generate(first, size, entry -> tiles.append(entry.leafHash()));
    try (OutputStream out = Files.newOutputStream(file);
        ExportWriter writer = new ExportWriter(out)) {
      writer.checkpoint(
          TestLog.KEY.sign(new Checkpoint(TestLog.ORIGIN, size, tiles.frontier().root())));
      generate(first, size, entry -> writer.record(entry, null));
      writer.control(first, new TiledTree(size, tiles).inclusionProof(0));
      writer.policy(TestLog.POLICY, TestLog.BUNDLE);
      writer.finish();
    }
  }

  private static void generate(Entry first, int size, EntrySink sink) throws IOException {
    Random random = new Random(1);
    Link control = new Link(0, first.leafHash());
    Instant start = first.header().time();
    Entry entry = first;
    sink.accept(entry);
    for (int index = 1; index < size; index++) {
      boolean last = index == size - 1;
      Instant time = start.plusNanos(index * 1_234_567L);
      UUID run = new UUID(random.nextLong(), random.nextLong());
      Part.Present content = part(random, CONTENT.formatted(random.nextInt(500), index, run));
      Part.Present facts = part(random, FACTS.formatted(time));
      Header header =
          new Header(
              index,
              time,
              last ? ExportScope.TYPE : "decision",
              Source.OBSERVED,
              entry.leafHash(),
              false,
              control,
              last ? null : new RunLink(run, 0, null, null),
              TestLog.OTHER,
              null,
              List.of(),
              Map.of(Part.CONTENT, content.commitment(), Part.FACTS, facts.commitment()),
              last ? ExportScope.wholeLog(size).kept() : TestLog.ALLOWED,
              List.of());
      entry = new Entry(header.encode(), Map.of(Part.CONTENT, content, Part.FACTS, facts));
      sink.accept(entry);
    }
  }

  private static Part.Present part(Random random, String json) {
    byte[] salt = new byte[Part.SALT_BYTES];
    random.nextBytes(salt);
    return Part.Present.of(salt, json.getBytes(UTF_8));
  }
}
