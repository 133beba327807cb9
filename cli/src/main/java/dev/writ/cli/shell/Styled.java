package dev.writ.cli.shell;

/** A part of a line with a style. */
public record Styled(Style style, String text) {
  @Override
  public String toString() {
    return text;
  }
}
