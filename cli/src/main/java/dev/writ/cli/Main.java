package dev.writ.cli;

import dev.writ.cli.shell.Shell;

/** The entry point of every {@code writ} command but {@code serve}. */
public final class Main {
  private Main() {}

  public static void main(String[] args) {
    System.exit(Cli.run(Shell.ofThisProcess(), args));
  }
}
