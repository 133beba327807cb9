package dev.writ.policy.bundle;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Keeps content on disk until it is closed. Its one file is unlinked as soon as it is open, so a
 * crash leaves nothing. One thread at a time may add to it, and any number may read.
 */
public final class Spool implements Storage, AutoCloseable {
  private final FileChannel file;
  private long size;

  private Spool(FileChannel file) {
    this.file = file;
  }

  public static Spool in(Path folder) throws IOException {
    Path path = Files.createTempFile(Files.createDirectories(folder), "spool-", "");
    return new Spool(FileChannel.open(path, READ, WRITE, DELETE_ON_CLOSE));
  }

  @Override
  public <E extends Exception> Content keep(Source<E> source) throws IOException, E {
    long start = size;
    source.writeTo(new Appender());
    long end = size;
    return new Content(end - start, () -> new Range(start, end));
  }

  @Override
  public void close() {
    try {
      file.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private final class Appender extends OutputStream {
    @Override
    public void write(int b) {
      write(new byte[] {(byte) b}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
      try {
        for (ByteBuffer rest = ByteBuffer.wrap(bytes, offset, length); rest.hasRemaining(); ) {
          size += file.write(rest, size);
        }
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  private final class Range extends InputStream {
    private final long end;
    private long position;

    Range(long start, long end) {
      this.position = start;
      this.end = end;
    }

    @Override
    public int read() {
      byte[] one = new byte[1];
      return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public int read(byte[] buffer, int offset, int length) {
      if (length > 0 && position == end) {
        return -1;
      }
      try {
        int wanted = (int) Math.min(length, end - position);
        int count = file.read(ByteBuffer.wrap(buffer, offset, wanted), position);
        position += Math.max(count, 0);
        return count;
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }

    /** gzip asks this to learn whether another member follows. */
    @Override
    public int available() {
      return (int) Math.min(end - position, Integer.MAX_VALUE);
    }
  }
}
