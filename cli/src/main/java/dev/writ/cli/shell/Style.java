package dev.writ.cli.shell;

/** How a piece of text stands out where there is colour. */
public enum Style {
  GOOD("1;32"),
  BAD("1;31"),
  WAITING("1;33"),
  STRONG("1"),
  FAINT("2");

  private final String code;

  Style(String code) {
    this.code = code;
  }

  public Styled of(Object text) {
    return new Styled(this, text.toString());
  }

  String paint(String text) {
    return text.isEmpty() ? text : "\u001b[" + code + "m" + text + "\u001b[0m";
  }
}
