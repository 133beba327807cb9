package dev.writ.ledger.append;

import java.util.List;

/**
 * A record that was prepared outside the log's lock, with the assumptions that it rests on.
 *
 * @param controlSeen the newest control record when it was prepared, which must still be the newest
 * @param changes what commits with the record, or not at all
 */
public record Append(Draft draft, long controlSeen, List<StateChange> changes) {}
