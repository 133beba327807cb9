package dev.writ.server.startup;

import dev.writ.server.folder.DataFolder;
import dev.writ.server.folder.SecretFile;
import dev.writ.server.folder.StartupException;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;

/** The file by which the other commands find this server. It exists only while the server is up. */
public final class UrlFile implements AutoCloseable {
  private final Path file;

  private UrlFile(Path file) {
    this.file = file;
  }

  /** Removes what a killed server left. */
  public static UrlFile clear(DataFolder folder) throws StartupException {
    UrlFile urlFile = new UrlFile(folder.path().resolve("url"));
    urlFile.close();
    return urlFile;
  }

  public void write(URI url) throws IOException {
    SecretFile.write(file, url + "\n");
  }

  @Override
  public void close() throws StartupException {
    try {
      Files.deleteIfExists(file);
    } catch (IOException e) {
      throw StartupException.because("cannot remove " + file, e);
    }
  }
}
