package dev.writ.cli.shell;

/**
 * A line of JSON that ends in a list, printed as its items come. If they stop coming, the line is
 * left unfinished, so that no reader takes a part for the whole.
 */
public final class JsonList implements AutoCloseable {
  private final Terminal terminal;
  private final String opening;
  private boolean started;

  /** {@code members} is the object's text up to the list, such as {@code "runs":}. */
  public JsonList(Terminal terminal, String members) {
    this.terminal = terminal;
    this.opening = "{" + members + "[";
  }

  public void add(String item) {
    terminal.jsonPart((started ? "," : opening) + item);
    started = true;
  }

  public void finish() {
    terminal.jsonPart((started ? "" : opening) + "]}");
    started = true;
  }

  @Override
  public void close() {
    if (started) {
      terminal.print();
    }
  }
}
