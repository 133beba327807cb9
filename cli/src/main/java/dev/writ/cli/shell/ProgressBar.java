package dev.writ.cli.shell;

/** A bar on standard error that leaves no trace, and is drawn on a terminal only. */
public final class ProgressBar implements AutoCloseable {
  private static final int CELLS = 30;

  private final Terminal terminal;
  private final String label;
  private int drawn = -1;

  public ProgressBar(Terminal terminal, String label) {
    this.terminal = terminal;
    this.label = label;
  }

  public void update(long done, long total) {
    if (!terminal.interactive() || total <= 0) {
      return;
    }
    int percent = (int) Math.min(100, 100.0 * done / total);
    if (percent != drawn) {
      drawn = percent;
      int full = percent * CELLS / 100;
      terminal.redraw(
          label,
          " ",
          "█".repeat(full),
          Style.FAINT.of("░".repeat(CELLS - full)),
          " ",
          percent,
          "%");
    }
  }

  @Override
  public void close() {
    if (drawn >= 0) {
      terminal.redraw();
    }
  }
}
