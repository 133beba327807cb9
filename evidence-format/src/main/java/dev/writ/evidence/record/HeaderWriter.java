package dev.writ.evidence.record;

import dev.writ.evidence.json.CanonicalJson;
import java.util.TreeMap;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Writes a header's members straight out, in the order that RFC 8785 gives their names. */
final class HeaderWriter {
  private HeaderWriter() {}

  static byte[] write(Header header) {
    CanonicalJson json = new CanonicalJson().beginObject();
    ref(json, "actor", header.actor());
    ref(json, "approval", header.approval());
    if (header.control()) {
      json.name("control").value(true);
    }
    if (!header.critical().isEmpty()) {
      json.name("critical").value(header.critical());
    }
    json.name("index").value(count(header.index()));
    if (!header.kept().isEmpty()) {
      json.name("kept").value(header.kept().json());
    }
    if (!header.parts().isEmpty()) {
      json.name("parts").beginObject();
      new TreeMap<>(header.parts()).forEach((name, hash) -> json.name(name).value(hash.base64()));
      json.endObject();
    }
    if (header.prev() != null) {
      json.name("prev").value(header.prev().base64());
    }
    link(json, "prev_control", header.prevControl());
    if (!header.refs().isEmpty()) {
      json.name("refs").beginArray();
      for (Reference ref : header.refs()) {
        beginLink(json, ref.link()).name("rel").value(ref.rel()).endObject();
      }
      json.endArray();
    }
    RunLink run = header.run();
    if (run != null) {
      json.name("run").beginObject();
      link(json, "prev", run.prev());
      ref(json, "ref", run.ref());
      ref(json, "root", run.root());
      json.name("seq").value(count(run.seq())).endObject();
    }
    json.name("source").value(header.source().text());
    json.name("time").value(RecordTime.format(header.time()));
    json.name("type").value(header.type());
    return json.name("v").value(Header.VERSION).endObject().toBytes();
  }

  private static void ref(CanonicalJson json, String name, @Nullable UUID ref) {
    if (ref != null) {
      json.name(name).value(ref.toString());
    }
  }

  private static void link(CanonicalJson json, String name, @Nullable Link link) {
    if (link != null) {
      beginLink(json.name(name), link).endObject();
    }
  }

  private static CanonicalJson beginLink(CanonicalJson json, Link link) {
    json.beginObject().name("hash").value(link.hash().base64());
    return json.name("index").value(link.index());
  }

  private static long count(long number) {
    if (number < 0) {
      throw new IllegalArgumentException("an index or sequence number cannot be " + number);
    }
    return number;
  }
}
