package dev.writ.server;

import io.quarkus.runtime.annotations.QuarkusMain;
import picocli.CommandLine;

/** {@code writ serve}. This runs before Quarkus does. */
@QuarkusMain
public final class Main {
  public static void main(String... arguments) {
    System.exit(new CommandLine(new ServeCommand()).setExpandAtFiles(false).execute(arguments));
  }
}
