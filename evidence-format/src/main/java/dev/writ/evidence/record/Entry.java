package dev.writ.evidence.record;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.writ.evidence.text.StrictBase64;
import dev.writ.evidence.tree.Hash;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;

/** A record as it is stored: the header's bytes as they were hashed, and the body's parts. */
public final class Entry {
  private final byte[] header;
  private final Map<String, Part> parts;

  public Entry(byte[] header, Map<String, ? extends Part> parts) {
    parts.keySet().forEach(Part::requireName);
    this.header = header.clone();
    this.parts = Collections.unmodifiableMap(new TreeMap<>(parts));
  }

  public byte[] headerBytes() {
    return header.clone();
  }

  public Header header() {
    return Header.decode(header);
  }

  public Hash leafHash() {
    return Hash.leaf(header);
  }

  /** The parts, in the order of their names. */
  public Map<String, Part> parts() {
    return parts;
  }

  /** The {@code body} object of this record's line in an export. */
  public byte[] bodyJson() {
    ByteArrayOutputStream body = new ByteArrayOutputStream();
    try {
      writeBody(body);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return body.toByteArray();
  }

  /** Writes {@link #bodyJson} without copying the parts. */
  public void writeBody(OutputStream out) throws IOException {
    out.write('{');
    String separator = "";
    for (Map.Entry<String, Part> named : parts.entrySet()) {
      write(out, separator + "\"" + named.getKey() + "\":{");
      if (named.getValue() instanceof Part.Present part) {
        write(out, "\"salt\":\"" + StrictBase64.encode(part.salt()) + "\",\"data\":");
        out.write(part.data());
      } else if (named.getValue() instanceof Part.Erased part) {
        write(out, "\"erased\":" + part.by());
      } else {
        write(out, "\"withheld\":true");
      }
      out.write('}');
      separator = ",";
    }
    out.write('}');
  }

  private static void write(OutputStream out, String text) throws IOException {
    out.write(text.getBytes(US_ASCII));
  }
}
