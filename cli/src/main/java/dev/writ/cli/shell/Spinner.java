package dev.writ.cli.shell;

/** A sign of life for a wait of unknown length. Like a progress bar, it leaves no trace. */
public final class Spinner implements AutoCloseable {
  private static final String FRAMES = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏";

  private final Terminal terminal;
  private int turns;

  public Spinner(Terminal terminal) {
    this.terminal = terminal;
  }

  public void turn(String status) {
    if (terminal.interactive()) {
      char frame = FRAMES.charAt(turns++ % FRAMES.length());
      terminal.redraw("   ", frame, " ", Style.FAINT.of(Text.clip(Text.safe(status), 70)));
    }
  }

  @Override
  public void close() {
    if (turns > 0) {
      terminal.redraw();
    }
  }
}
