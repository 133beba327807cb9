package dev.writ.policy.bundle;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.writ.policy.bundle.FileRole.Kept;
import java.io.IOException;
import java.io.InputStream;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** Gathers the files of one bundle from any source, within its limits, and all of their faults. */
final class Intake {
  static final int MAX_FILES = 10_000;
  static final String NOT_A_FILE = "this is a link or a special file; put a copy in its place";

  private static final int MAX_ARRAY = Integer.MAX_VALUE - 16;
  private static final int MAX_PATH_BYTES = 1024;
  private static final int MAX_NAME_BYTES = 255;

  private final long maxBytes;
  private final SortedMap<String, byte[]> files = new TreeMap<>();
  private final Map<String, String> pathsByLowerCase = new HashMap<>();
  private final List<Fault> faults = new ArrayList<>();
  private long bytes;

  Intake(long maxBytes) {
    this.maxBytes = maxBytes;
  }

  /** Reads a file, but never more of it than the limit leaves room for. */
  void add(String path, InputStream content) throws IOException, BundleTooLarge {
    add(path, content.readNBytes((int) Math.min(maxBytes - bytes, MAX_ARRAY) + 1));
  }

  void add(String givenPath, byte[] content) throws BundleTooLarge {
    count(content.length);
    // macOS spells accents in file names differently; the digest must not depend on that.
    String path = Normalizer.normalize(givenPath, Normalizer.Form.NFC);
    if (!isPlain(path)) {
      refuse(
          path,
          "a path must be relative and short, without '..', backslashes or control characters");
      return;
    }
    FileRole role = FileRole.of(path);
    if (role instanceof FileRole.Refused refused) {
      refuse(path, refused.reason());
    } else if (role instanceof Kept kept) {
      keep(path, kept, content);
    }
  }

  /** Refuses a file that will not fit, before any of it is read. */
  void requireRoomFor(long size) throws BundleTooLarge {
    if (size > maxBytes - bytes) {
      throw new BundleTooLarge("the bundle is past the limit of " + maxBytes + " bytes unpacked");
    }
  }

  void refuse(String path, String reason) {
    faults.add(new Fault(path, 0, reason));
  }

  static BundleTooLarge tooManyFiles() {
    return new BundleTooLarge("the bundle is past the limit of " + MAX_FILES + " files");
  }

  Bundle finish() throws BundleRejected {
    files.keySet().forEach(this::refuseFilesThatAreAlsoFoldersOf);
    if (faults.isEmpty() && files.keySet().stream().noneMatch(path -> path.endsWith(".rego"))) {
      faults.add(
          Fault.ofBundle(
              "there is no .rego file; a policy needs one that defines data.writ.decision"));
    }
    if (!faults.isEmpty()) {
      throw new BundleRejected(faults);
    }
    return new Bundle(files);
  }

  private void keep(String path, Kept role, byte[] content) throws BundleTooLarge {
    String twin = pathsByLowerCase.putIfAbsent(path.toLowerCase(Locale.ROOT), path);
    if (twin != null) {
      refuse(
          path,
          twin.equals(path)
              ? "the bundle holds this file twice; keep one"
              : "only letter case tells this file from " + twin + "; rename one");
      return;
    }
    if (pathsByLowerCase.size() > MAX_FILES) {
      throw tooManyFiles();
    }
    String text;
    try {
      text = SavedText.decode(path, content);
    } catch (BundleRejected e) {
      faults.addAll(e.faults());
      return;
    }
    byte[] normal = text.getBytes(UTF_8);
    count(Math.max(0, normal.length - content.length));
    files.put(path, normal);
    faults.addAll(
        switch (role) {
          case REGO -> List.of();
          case YAML_DATA -> YamlData.check(path, text);
          case JSON_DATA, SCHEMA, MANIFEST -> JsonData.check(path, text);
        });
  }

  void count(long size) throws BundleTooLarge {
    requireRoomFor(size);
    bytes += size;
  }

  private void refuseFilesThatAreAlsoFoldersOf(String path) {
    for (int slash = path.indexOf('/'); slash > 0; slash = path.indexOf('/', slash + 1)) {
      String file = pathsByLowerCase.get(path.substring(0, slash).toLowerCase(Locale.ROOT));
      if (file != null) {
        refuse(file, "this is both a file and a folder; rename one");
      }
    }
  }

  private static boolean isPlain(String path) {
    for (String part : path.split("/", -1)) {
      if (part.isEmpty()
          || part.equals(".")
          || part.equals("..")
          || part.getBytes(UTF_8).length > MAX_NAME_BYTES) {
        return false;
      }
    }
    return path.getBytes(UTF_8).length <= MAX_PATH_BYTES
        && UTF_8.newEncoder().canEncode(path)
        && path.chars().noneMatch(c -> c == '\\' || Character.isISOControl(c));
  }
}
