package dev.writ.policy.bundle;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Map;
import java.util.SortedMap;
import java.util.zip.Deflater;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.archivers.tar.TarConstants;

/** A bundle as a tar.gz. It is streamed, and no entry's name ever reaches the file system. */
public final class Archive {
  /** Room for one entry's headers, or for the padding after the last. */
  private static final int MAX_FRAMING_BYTES = 32 * 1024;

  private static final int BUFFER_BYTES = 32 * 1024;

  /** Takes an archive's files one at a time, and leaves each stream open. */
  public interface Visitor {
    void visit(String path, InputStream content) throws IOException;
  }

  private Archive() {}

  static Bundle read(InputStream tarGz, Intake intake) throws BundleRejected {
    try (tarGz;
        Rationed unpacked = new Rationed(new GZIPInputStream(tarGz, BUFFER_BYTES));
        TarArchiveInputStream tar = new TarArchiveInputStream(unpacked, UTF_8.name())) {
      int entries = 0;
      for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
        if (++entries > Intake.MAX_FILES) {
          throw Intake.tooManyFiles();
        }
        if (!entry.isCheckSumOK()) {
          throw new IOException("an entry's header is corrupt");
        }
        unpacked.allowContent(entry.getSize());
        readEntry(entry, tar, intake);
      }
      // gzip's checksum is at the very end.
      unpacked.transferTo(OutputStream.nullOutputStream());
    } catch (RationSpent e) {
      throw new BundleTooLarge(
          "the archive is past the limit of " + MAX_FRAMING_BYTES + " bytes between two files");
    } catch (IOException | IllegalArgumentException e) {
      String cause = e.getMessage() == null ? "it ends early" : e.getMessage();
      throw new BundleRejected(
          Fault.ofBundle("not a whole tar.gz archive (" + cause + "); make one with opa build -b"));
    }
    return intake.finish();
  }

  private static void readEntry(TarArchiveEntry entry, InputStream content, Intake intake)
      throws IOException, BundleTooLarge {
    // opa build starts each name with "/", and tar often with "./".
    String path = entry.getName().replaceFirst("^(\\.?/)++", "");
    byte type = entry.getLinkFlag();
    if (entry.isDirectory() && entry.getSize() == 0) {
      return;
    }
    if ((type == TarConstants.LF_NORMAL || type == TarConstants.LF_OLDNORM) && !entry.isSparse()) {
      intake.add(path, entry.getSize(), content);
    } else {
      intake.count(entry.getSize());
      intake.refuse(path, Intake.NOT_A_FILE);
    }
  }

  /** Hands over the files of an archive that {@link Bundle#writeArchive} made, unchecked. */
  public static void each(InputStream tarGz, Visitor visitor) throws IOException {
    try (tarGz;
        TarArchiveInputStream tar =
            new TarArchiveInputStream(new GZIPInputStream(tarGz, BUFFER_BYTES), UTF_8.name())) {
      for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
        visitor.visit(entry.getName(), tar);
      }
    }
  }

  /** Packs files unchecked and uncompressed, for a copy that only OPA will see, and closes. */
  public static void write(SortedMap<String, Content> files, OutputStream out) throws IOException {
    write(files, Deflater.NO_COMPRESSION, out);
  }

  static void write(SortedMap<String, Content> files, int level, OutputStream out)
      throws IOException {
    try (TarArchiveOutputStream tar = tar(new Gzip(out, level))) {
      for (Map.Entry<String, Content> file : files.entrySet()) {
        put(tar, file.getKey(), file.getValue());
      }
    }
  }

  /**
   * Bytes that add one file to the archive that follows them: gzip members join into one stream,
   * and this one holds a tar entry without the mark that ends a tar.
   */
  public static byte[] prefix(String path, Content content) throws IOException {
    ByteArrayOutputStream member = new ByteArrayOutputStream();
    try (Gzip gzip = new Gzip(member, Deflater.NO_COMPRESSION)) {
      put(tar(gzip), path, content);
    }
    return member.toByteArray();
  }

  private static TarArchiveOutputStream tar(OutputStream out) {
    TarArchiveOutputStream tar = new TarArchiveOutputStream(out, UTF_8.name());
    tar.setLongFileMode(TarArchiveOutputStream.LONGFILE_POSIX);
    tar.setAddPaxHeadersForNonAsciiNames(true);
    return tar;
  }

  private static void put(TarArchiveOutputStream tar, String path, Content content)
      throws IOException {
    TarArchiveEntry entry = new TarArchiveEntry(path);
    entry.setModTime(0);
    entry.setSize(content.size());
    tar.putArchiveEntry(entry);
    content.writeTo(tar);
    tar.closeArchiveEntry();
  }

  private static final class Gzip extends GZIPOutputStream {
    Gzip(OutputStream out, int level) throws IOException {
      super(new BufferedOutputStream(out, BUFFER_BYTES), BUFFER_BYTES);
      def.setLevel(level);
    }
  }

  private static final class RationSpent extends IOException {
    private static final long serialVersionUID = 1L;
  }

  /** Bounds what the tar reader takes in on its own: long names and extended headers. */
  private static final class Rationed extends InputStream {
    private final InputStream source;
    private long left = MAX_FRAMING_BYTES;

    Rationed(InputStream source) {
      this.source = source;
    }

    void allowContent(long size) {
      left = Math.min(size, Long.MAX_VALUE - MAX_FRAMING_BYTES) + MAX_FRAMING_BYTES;
    }

    @Override
    public int read() throws IOException {
      byte[] one = new byte[1];
      return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
      int count = source.read(buffer, offset, length);
      left -= Math.max(count, 0);
      if (left < 0) {
        throw new RationSpent();
      }
      return count;
    }

    @Override
    public void close() throws IOException {
      source.close();
    }
  }
}
