package dev.writ.policy.bundle;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** Reads a bundle from a folder. Links inside it are not followed, so nothing outside is read. */
final class Folder {
  private Folder() {}

  static Bundle read(Path folder, Intake intake) throws BundleRejected {
    if (!Files.isDirectory(folder)) {
      String problem = Files.exists(folder) ? " is not a folder" : " does not exist";
      throw new BundleRejected(Fault.ofBundle(folder + problem));
    }
    try {
      readChildren(folder, "", intake);
    } catch (IOException e) {
      throw new BundleRejected(Fault.ofBundle(folder + " " + unreadable(e)));
    }
    return intake.finish();
  }

  private static void readChildren(Path folder, String prefix, Intake intake)
      throws IOException, BundleTooLarge {
    try (DirectoryStream<Path> children = Files.newDirectoryStream(folder)) {
      for (Path child : children) {
        String path = prefix + child.getFileName();
        try {
          if (!FileRole.isHidden(path)) {
            readChild(child, path, intake);
          }
        } catch (IOException e) {
          intake.refuse(path, unreadable(e));
        }
      }
    }
  }

  private static void readChild(Path child, String path, Intake intake)
      throws IOException, BundleTooLarge {
    FileRole role = FileRole.of(path);
    if (Files.isDirectory(child, NOFOLLOW_LINKS)) {
      readChildren(child, path + "/", intake);
    } else if (role instanceof FileRole.Skipped && !Files.isDirectory(child)) {
      return;
    } else if (role instanceof FileRole.Refused refused) {
      intake.refuse(path, refused.reason());
    } else if (!Files.isRegularFile(child, NOFOLLOW_LINKS)) {
      intake.refuse(path, Intake.NOT_A_FILE);
    } else if (path.indexOf(0xFFFD) >= 0) {
      // Java could not decode the name, so the digest would depend on the locale.
      intake.refuse(
          path, "the name cannot be read in this locale; set LC_ALL=C.UTF-8 or rename it");
    } else {
      try (InputStream content = Files.newInputStream(child)) {
        intake.add(path, Files.size(child), content);
      }
    }
  }

  private static String unreadable(IOException e) {
    return "cannot be read: "
        + (e instanceof AccessDeniedException ? "permission denied" : e.getMessage());
  }
}
