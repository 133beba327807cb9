package dev.writ.policy.bundle;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.SortedMap;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.archivers.tar.TarConstants;

/** A bundle as a tar.gz. It is read in memory, so no entry can touch the file system. */
public final class Archive {
  /** Room for one entry's headers, or for the padding after the last. */
  private static final int MAX_FRAMING_BYTES = 32 * 1024;

  private Archive() {}

  static Bundle read(InputStream tarGz, Intake intake) throws BundleRejected {
    try (tarGz;
        Rationed unpacked = new Rationed(new GZIPInputStream(tarGz));
        TarArchiveInputStream tar = new TarArchiveInputStream(unpacked, UTF_8.name())) {
      int entries = 0;
      for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
        if (++entries > Intake.MAX_FILES) {
          throw Intake.tooManyFiles();
        }
        if (!entry.isCheckSumOK()) {
          throw new IOException("an entry's header is corrupt");
        }
        intake.requireRoomFor(entry.getSize());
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
      intake.add(path, content);
    } else {
      intake.count(entry.getSize());
      intake.refuse(path, Intake.NOT_A_FILE);
    }
  }

  /** Packs files as they are, unchecked, for a copy of a bundle that only OPA will see. */
  public static byte[] write(SortedMap<String, byte[]> files) {
    ByteArrayOutputStream archive = new ByteArrayOutputStream();
    try (TarArchiveOutputStream tar =
        new TarArchiveOutputStream(new GZIPOutputStream(archive), UTF_8.name())) {
      tar.setLongFileMode(TarArchiveOutputStream.LONGFILE_POSIX);
      tar.setAddPaxHeadersForNonAsciiNames(true);
      for (Map.Entry<String, byte[]> file : files.entrySet()) {
        TarArchiveEntry entry = new TarArchiveEntry(file.getKey());
        entry.setModTime(0);
        entry.setSize(file.getValue().length);
        tar.putArchiveEntry(entry);
        tar.write(file.getValue());
        tar.closeArchiveEntry();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return archive.toByteArray();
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
      left = size + MAX_FRAMING_BYTES;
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
