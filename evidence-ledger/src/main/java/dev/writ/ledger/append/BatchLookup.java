package dev.writ.ledger.append;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** Looks up the keys that a batch will need in one query, when the first of them is asked for. */
public final class BatchLookup<K, V> {
  private final Function<Set<K>, List<Map.Entry<K, V>>> query;
  private final Set<K> wanted = new HashSet<>();
  private final Map<K, Optional<V>> known = new HashMap<>();

  public BatchLookup(Function<Set<K>, List<Map.Entry<K, V>>> query) {
    this.query = query;
  }

  public void announce(K key) {
    if (!known.containsKey(key)) {
      wanted.add(key);
    }
  }

  public Optional<V> get(K key) {
    announce(key);
    if (!wanted.isEmpty()) {
      wanted.forEach(missing -> known.put(missing, Optional.empty()));
      query.apply(wanted).forEach(row -> known.put(row.getKey(), Optional.of(row.getValue())));
      wanted.clear();
    }
    return requireNonNull(known.get(key));
  }

  /** Makes later look-ups see a write that has not reached the table yet. */
  public void put(K key, V value) {
    wanted.remove(key);
    known.put(key, Optional.of(value));
  }

  public void remove(K key) {
    wanted.remove(key);
    known.put(key, Optional.empty());
  }
}
