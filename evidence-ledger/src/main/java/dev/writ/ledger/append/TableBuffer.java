package dev.writ.ledger.append;

/** Gathers one transaction's writes to a table, so that a whole batch costs one statement. */
public interface TableBuffer {
  /** Writes what is pending. Called before the commit, and by whoever needs the table current. */
  void flush();
}
