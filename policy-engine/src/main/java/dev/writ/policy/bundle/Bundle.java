package dev.writ.policy.bundle;

import dev.writ.evidence.policy.PolicyDigest;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A policy version: an immutable OPA bundle, named by the digest of its files.
 *
 * <p>Its files are UTF-8 with LF line ends, however they were saved, and its data means to a stock
 * OPA what it means to a reader. A bundle made from another's files or archive equals that other.
 */
public final class Bundle {
  private final SortedMap<String, byte[]> files;
  private final PolicyDigest digest;

  Bundle(SortedMap<String, byte[]> files) {
    this.files = files;
    this.digest = PolicyDigest.of(files);
  }

  /** Reads a folder. One that is missing or unreadable is rejected like any other. */
  public static Bundle fromFolder(Path folder, long maxBytes) throws BundleRejected {
    return Folder.read(folder, new Intake(maxBytes));
  }

  /** Reads a tar.gz, such as {@code opa build} writes, and closes the stream. */
  public static Bundle fromArchive(InputStream tarGz, long maxBytes) throws BundleRejected {
    return Archive.read(tarGz, new Intake(maxBytes));
  }

  /** Takes files by their slash-separated paths. */
  public static Bundle of(Map<String, byte[]> files) throws BundleRejected {
    Intake intake = new Intake(Long.MAX_VALUE);
    for (Map.Entry<String, byte[]> file : files.entrySet()) {
      intake.add(file.getKey(), file.getValue());
    }
    return intake.finish();
  }

  public PolicyDigest digest() {
    return digest;
  }

  /** A copy of the files, sorted by path. */
  public SortedMap<String, byte[]> files() {
    SortedMap<String, byte[]> copy = new TreeMap<>(files);
    copy.replaceAll((path, content) -> content.clone());
    return Collections.unmodifiableSortedMap(copy);
  }

  /** The bytes in all files. */
  public long size() {
    return files.values().stream().mapToLong(content -> content.length).sum();
  }

  /** A tar.gz that holds no times or owners, so that equal bundles give equal bytes. */
  public byte[] toArchive() {
    return Archive.write(files);
  }

  /** Writes the files below a folder, which is made if it is missing. */
  public void writeTo(Path folder) throws IOException {
    for (Map.Entry<String, byte[]> file : files.entrySet()) {
      try {
        Path target = folder.resolve(file.getKey());
        Files.createDirectories(target.toAbsolutePath().getParent());
        Files.write(target, file.getValue());
      } catch (InvalidPathException e) {
        throw new IOException(
            file.getKey() + " cannot be named in this locale; set LC_ALL=C.UTF-8", e);
      }
    }
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Bundle bundle && digest.equals(bundle.digest);
  }

  @Override
  public int hashCode() {
    return digest.hashCode();
  }

  @Override
  public String toString() {
    return digest.toString();
  }
}
