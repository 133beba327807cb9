package dev.writ.cli.shell;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Rows in aligned columns. */
public final class Table {
  private final String indent;
  private final List<List<Object>> rows = new ArrayList<>();

  private Table(String indent) {
    this.indent = indent;
  }

  public static Table headed(String... headings) {
    return new Table("").row(Stream.of(headings).map(Style.FAINT::of).toArray());
  }

  /** Labelled values, indented under the line that they explain. */
  public static Table details() {
    return new Table("  ");
  }

  public Table row(Object... cells) {
    rows.add(List.of(cells));
    return this;
  }

  public Table detail(String label, Object value) {
    return row(Style.FAINT.of(label), value);
  }

  public void print(Terminal terminal) {
    int[] widths = new int[rows.stream().mapToInt(List::size).max().orElse(0)];
    for (List<Object> row : rows) {
      for (int i = 0; i < row.size(); i++) {
        widths[i] = Math.max(widths[i], Text.width(row.get(i)));
      }
    }
    for (List<Object> row : rows) {
      List<Object> parts = new ArrayList<>(List.of(indent, row.get(0)));
      for (int i = 1; i < row.size(); i++) {
        parts.add(Text.padding(row.get(i - 1), widths[i - 1] + 2));
        parts.add(row.get(i));
      }
      terminal.print(parts.toArray());
    }
  }
}
