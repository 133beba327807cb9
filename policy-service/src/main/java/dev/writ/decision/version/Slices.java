package dev.writ.decision.version;

import dev.writ.evidence.policy.PolicyDigest;
import dev.writ.ledger.sql.Database;
import dev.writ.ledger.sql.Sql;
import dev.writ.policy.bundle.Content;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;

/** A version's archive in the database, written and read a small row at a time. */
final class Slices extends InputStream {
  private static final int SLICE_BYTES = 128 * 1024;

  private final Database database;
  private final String tenant;
  private final PolicyDigest digest;
  private ByteArrayInputStream current = new ByteArrayInputStream(new byte[0]);
  private int next;

  /** Reads an archive, holding no connection between slices. */
  Slices(Database database, String tenant, PolicyDigest digest) {
    this.database = database;
    this.tenant = tenant;
    this.digest = digest;
  }

  /** Needs a transaction: where the first slice is there already, so are all the others. */
  static boolean write(Sql sql, String tenant, PolicyDigest digest, Content archive) {
    try (InputStream in = archive.open()) {
      for (int slice = 0; (long) slice * SLICE_BYTES < archive.size(); slice++) {
        int added =
            sql.update(
                """
                insert into policy_slice (tenant, digest, slice, bytes) values (?, ?, ?, ?)
                on conflict do nothing
                """,
                tenant,
                digest.toString(),
                slice,
                in.readNBytes(SLICE_BYTES));
        if (added == 0) {
          return false;
        }
      }
      return true;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public int read() {
    return slice().read();
  }

  @Override
  public int read(byte[] buffer, int offset, int length) {
    return slice().read(buffer, offset, length);
  }

  /** The slice being read, which is empty past the last. */
  private ByteArrayInputStream slice() {
    if (current.available() == 0) {
      current =
          database
              .with(
                  sql ->
                      sql.first(
                          "select bytes from policy_slice"
                              + " where tenant = ? and digest = ? and slice = ?",
                          row -> new ByteArrayInputStream(row.getBytes(1)),
                          tenant,
                          digest.toString(),
                          next))
              .orElseGet(() -> new ByteArrayInputStream(new byte[0]));
      next += current.available() > 0 ? 1 : 0;
    }
    return current;
  }
}
