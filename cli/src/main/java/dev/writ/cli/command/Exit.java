package dev.writ.cli.command;

/** A command's answer, as its exit status. */
public enum Exit {
  YES(0),
  /** Denied, invalid or rejected. */
  NO(1),
  COULD_NOT_TELL(2);

  private final int status;

  Exit(int status) {
    this.status = status;
  }

  public int status() {
    return status;
  }
}
