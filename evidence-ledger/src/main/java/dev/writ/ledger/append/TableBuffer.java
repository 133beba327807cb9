package dev.writ.ledger.append;

/** Gathers one transaction's writes to a table, so that a whole batch costs one statement. */
public interface TableBuffer {
  /** Called once, before the commit, with the log's lock still held. */
  void flush();
}
