package dev.writ.policy.bundle;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.util.function.Supplier;

/** Bytes that never change, in memory or in a {@link Spool}. Any number of readers share them. */
public final class Content {
  private final long size;
  private final Supplier<InputStream> source;

  Content(long size, Supplier<InputStream> source) {
    this.size = size;
    this.source = source;
  }

  /** Takes over the array, which must not be changed afterwards. */
  public static Content of(byte[] bytes) {
    return new Content(bytes.length, () -> new ByteArrayInputStream(bytes));
  }

  public long size() {
    return size;
  }

  /** A stream from the first byte. It holds no resource of its own. */
  public InputStream open() {
    return source.get();
  }

  public void writeTo(OutputStream out) throws IOException {
    try (InputStream in = open()) {
      in.transferTo(out);
    }
  }

  /** All of it in memory, so only for a kind of file that has a small limit. */
  public String text() {
    try (InputStream in = open()) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  Reader reader() {
    return new InputStreamReader(open(), UTF_8);
  }
}
