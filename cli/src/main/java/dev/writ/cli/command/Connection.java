package dev.writ.cli.command;

import dev.writ.cli.shell.Shell;
import dev.writ.client.WritClient;
import dev.writ.domain.program.DataFolders;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Optional;

/** Finds the server and the key: in the environment, or else in the local data folder. */
public final class Connection {
  private Connection() {}

  static WritClient.Builder find(Shell shell, Optional<Path> data) {
    Path folder = data.orElseGet(() -> DataFolders.byDefault(shell.environment()));
    Optional<String> named = shell.variable("WRIT_URL").map(String::strip);
    String url = named.or(() -> localUrl(folder)).orElseThrow(() -> noServer(folder));
    WritClient.Builder client;
    try {
      client = WritClient.builder(new URI(url));
    } catch (URISyntaxException | IllegalArgumentException e) {
      throw Failure.usage(
          (named.isPresent() ? "WRIT_URL" : folder.resolve("url"))
              + " must look like http://HOST:PORT or https://HOST");
    }
    return client.apiKey(
        shell.variable("WRIT_API_KEY").map(String::strip).orElseGet(() -> localKey(folder, url)));
  }

  /** The address of the server that runs in a data folder, if one has said that it is ready. */
  public static Optional<String> localUrl(Path folder) {
    return read(folder.resolve("url"));
  }

  /** The folder's first-start key, which goes to that folder's own server and to no other. */
  public static String localKey(Path folder, String url) {
    if (localUrl(folder).filter(own -> sameUrl(own, url)).isEmpty()) {
      throw Failure.usage("WRIT_URL is set, but WRIT_API_KEY is not")
          .hint("The key in " + folder + " is sent only to the server that runs there.");
    }
    return read(folder.resolve("admin.key"))
        .orElseThrow(
            () -> Failure.usage("there is no admin.key in " + folder + "; set WRIT_API_KEY"));
  }

  private static boolean sameUrl(String one, String other) {
    return one.replaceFirst("/+$", "").equals(other.replaceFirst("/+$", ""));
  }

  private static Optional<String> read(Path file) {
    try {
      String text = TextFile.decode(Files.readAllBytes(file), file.toString()).strip();
      return Optional.of(text).filter(content -> !content.isEmpty());
    } catch (NoSuchFileException e) {
      return Optional.empty();
    } catch (IOException e) {
      throw Failure.file("read", file, e).hint("Set WRIT_URL and WRIT_API_KEY instead.");
    }
  }

  private static Failure noServer(Path folder) {
    return new Failure("no_server", "no server is running in " + folder)
        .hint("Start one with 'writ serve', name its folder with --data, or set WRIT_URL.");
  }
}
