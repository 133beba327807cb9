package dev.writ.ledger.head;

import static java.util.Objects.requireNonNull;

import dev.writ.domain.decision.Receipt;
import dev.writ.domain.problem.Problem;
import dev.writ.domain.problem.ProblemCode;
import dev.writ.domain.time.Timestamps;
import dev.writ.evidence.checkpoint.Checkpoint;
import dev.writ.evidence.checkpoint.SigningKey;
import dev.writ.evidence.checkpoint.VerifierKey;
import dev.writ.evidence.record.Link;
import dev.writ.evidence.tree.Frontier;
import dev.writ.evidence.tree.Hash;
import dev.writ.ledger.key.MasterKey;
import dev.writ.ledger.sql.Sql;
import java.security.MessageDigest;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.function.UnaryOperator;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * One tenant's log as this replica knows it: its keys, its head row, and the newest head signed.
 *
 * <p>The database is trusted to keep a head, not to make one. A head counts only if its MAC holds
 * and its log still contains the newest record that this replica has signed for.
 */
public final class Log {
  private static final Logger LOGGER = Logger.getLogger(Log.class);

  private static final String SELECT_HEAD =
      """
      select size, frontier, last_hash, control_index, control_hash, time_ns, mac,
             (select hash from record where log = log.id and index = ?) as known_hash
      from log where id = ?
      """;

  private final int id;
  private final String tenant;
  private final String origin;
  private final SigningKey key;
  private final UnaryOperator<byte[]> mac;
  private volatile @Nullable SignedHead newest;

  Log(int id, String tenant, String origin, MasterKey master) {
    this.id = id;
    this.tenant = tenant;
    this.origin = origin;
    this.key = master.signingKey(origin);
    this.mac = master.mac("head/" + origin + "/" + tenant);
  }

  public int id() {
    return id;
  }

  public String tenant() {
    return tenant;
  }

  public Receipt receipt(Link record) {
    return new Receipt(origin, record.index(), record.hash().base64());
  }

  public String origin() {
    return origin;
  }

  public VerifierKey verifierKey() {
    return key.verifierKey();
  }

  /** The newest head that this replica has seen. Another replica may be ahead of it. */
  public SignedHead newest() {
    return requireNonNull(newest, "a log is shared only after its first head is signed");
  }

  /** Reads the committed head, and signs it. */
  public SignedHead read(Sql sql) {
    return sign(select(sql, SELECT_HEAD));
  }

  /** Reads the committed head and keeps every other writer out until the transaction ends. */
  public Head lock(Sql sql) {
    return select(sql, SELECT_HEAD + "for update");
  }

  public void write(Sql sql, Head head) {
    sql.update(
        """
        update log set size = ?, frontier = ?, last_hash = ?, control_index = ?, control_hash = ?,
                       time_ns = ?, mac = ?
        where id = ?
        """,
        head.size(),
        head.tree().encode(),
        head.last().bytes(),
        head.control().index(),
        head.control().hash().bytes(),
        Timestamps.nanos(head.time()),
        mac.apply(head.encode()),
        id);
  }

  /** Signs a head that is known to be committed. Signing any other could sign a fork. */
  public SignedHead sign(Head committed) {
    SignedHead known = newest;
    if (known != null && known.size() == committed.size()) {
      return known;
    }
    Checkpoint checkpoint = new Checkpoint(origin, committed.size(), committed.tree().root());
    SignedHead signed = new SignedHead(committed, key.sign(checkpoint));
    remember(signed);
    return signed;
  }

  private synchronized void remember(SignedHead signed) {
    SignedHead known = newest;
    if (known == null || known.size() < signed.size()) {
      newest = signed;
    }
  }

  private Head select(Sql sql, String query) {
    // Taken before the query, so that the query's snapshot must contain it.
    SignedHead known = newest;
    return sql.first(query, row -> verified(row, known), known == null ? 0 : known.size() - 1, id)
        .orElseThrow(() -> untrusted("its head is gone from the database"));
  }

  private Head verified(ResultSet row, @Nullable SignedHead known) throws SQLException {
    Head head;
    try {
      head =
          new Head(
              Frontier.decode(row.getLong("size"), row.getBytes("frontier")),
              Hash.of(row.getBytes("last_hash")),
              new Link(row.getLong("control_index"), Hash.of(row.getBytes("control_hash"))),
              Timestamps.ofNanos(row.getLong("time_ns")));
    } catch (IllegalArgumentException e) {
      throw untrusted("its head in the database is damaged");
    }
    if (!MessageDigest.isEqual(mac.apply(head.encode()), row.getBytes("mac"))) {
      throw untrusted(
          "its head in the database was not written with this master key; either the key is"
              + " another installation's or the head was edited");
    }
    if (known != null
        && (head.size() < known.size()
            || !Arrays.equals(row.getBytes("known_hash"), known.head().last().bytes()))) {
      throw untrusted(
          "the database has lost record " + (known.size() - 1) + ", which was already signed for");
    }
    return head;
  }

  private Problem untrusted(String why) {
    String detail = "Writ will not sign for the log " + origin + ": " + why;
    if (newest != null) {
      LOGGER.error(detail);
    }
    return ProblemCode.UNAVAILABLE.because(detail);
  }
}
