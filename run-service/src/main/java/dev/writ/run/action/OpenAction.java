package dev.writ.run.action;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.writ.domain.budget.Money;
import dev.writ.domain.budget.Reservation;
import dev.writ.domain.json.Json;
import dev.writ.evidence.record.Link;
import dev.writ.evidence.tree.Hash;
import dev.writ.ledger.sql.Sql;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * An action that was allowed in a run and has no result yet.
 *
 * @param agent null where the subject's id is nothing that a halt or a budget could name
 * @param reservation deferred until the action is dispatched
 */
public record OpenAction(
    Link decision,
    UUID run,
    String caller,
    @Nullable String agent,
    String action,
    Instant allowedAt,
    Reservation reservation) {

  static OpenAction read(ResultSet row) throws SQLException {
    return new OpenAction(
        new Link(row.getLong("record_index"), Hash.of(row.getBytes("record_hash"))),
        row.getObject("run", UUID.class),
        row.getString("caller"),
        row.getString("agent"),
        Json.stored(row.getString("action").getBytes(UTF_8), String.class),
        Sql.time(row, "allowed_at"),
        reservation(row));
  }

  static Reservation reservation(ResultSet row) throws SQLException {
    String currency = row.getString("currency");
    return new Reservation(
        currency == null ? null : new Money(row.getBigDecimal("amount"), currency),
        row.getLong("tokens"),
        row.getBoolean("deferred"));
  }

  static String storedName(String action) {
    return new String(Json.bytes(action), UTF_8);
  }

  OpenAction dispatched() {
    Reservation sent = new Reservation(reservation.cost(), reservation.tokens(), false);
    return new OpenAction(decision, run, caller, agent, action, allowedAt, sent);
  }
}
