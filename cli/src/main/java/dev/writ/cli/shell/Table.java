package dev.writ.cli.shell;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** Rows in aligned columns. */
public final class Table {
  private final String indent;
  private final List<List<Object>> rows = new ArrayList<>();
  private int[] widths = {};
  private int firstNumber = Integer.MAX_VALUE;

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

  /** Aligns this column and those after it to the right. */
  public Table numbersFrom(int column) {
    firstNumber = column;
    return this;
  }

  public Table row(Object... cells) {
    rows.add(List.of(cells));
    return this;
  }

  public Table detail(String label, Object value) {
    return row(Style.FAINT.of(label), value);
  }

  /** Prints the rows added since the last time, in columns that are no narrower than then. */
  public void print(Terminal terminal) {
    widths =
        Arrays.copyOf(widths, rows.stream().mapToInt(List::size).reduce(widths.length, Math::max));
    for (List<Object> row : rows) {
      for (int i = 0; i < row.size(); i++) {
        widths[i] = Math.max(widths[i], Text.width(row.get(i)));
      }
    }
    for (List<Object> row : rows) {
      List<Object> parts = new ArrayList<>(List.of(indent));
      String gap = "";
      for (int i = 0; i < row.size(); i++) {
        String padding = Text.padding(row.get(i), widths[i]);
        parts.add(i < firstNumber ? gap : gap + padding);
        parts.add(row.get(i));
        gap = i < firstNumber ? padding + "  " : "  ";
      }
      terminal.print(parts.toArray());
    }
    rows.clear();
  }
}
