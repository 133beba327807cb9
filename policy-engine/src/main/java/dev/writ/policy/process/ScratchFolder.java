package dev.writ.policy.process;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** A child's working folder: flat, private to this user, and removed on close. */
public record ScratchFolder(Path path) implements AutoCloseable {
  public static ScratchFolder create(Path parent, String prefix) throws IOException {
    Files.createDirectories(parent);
    return new ScratchFolder(Files.createTempDirectory(parent, prefix));
  }

  public void write(String name, byte[] content) throws IOException {
    Files.write(path.resolve(name), content);
  }

  public OutputStream open(String name) throws IOException {
    return Files.newOutputStream(path.resolve(name));
  }

  @Override
  public void close() {
    try (DirectoryStream<Path> files = Files.newDirectoryStream(path)) {
      for (Path file : files) {
        Files.deleteIfExists(file);
      }
      Files.delete(path);
    } catch (IOException e) {
      System.getLogger(ScratchFolder.class.getName())
          .log(System.Logger.Level.DEBUG, "could not remove " + path, e);
    }
  }
}
