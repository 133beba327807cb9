package dev.writ.ledger.append;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * Caches state that only control records change, such as the active policy. An entry serves until
 * this replica sees a newer control record. It may be behind another replica, which is safe for
 * work that ends in an {@link Append}: the precondition catches it.
 */
public final class ControlCache<K, V> {
  private record Entry<V>(long control, V value) {}

  private final Cache<K, Entry<V>> entries;

  public ControlCache(int capacity) {
    entries = Caffeine.newBuilder().maximumSize(capacity).build();
  }

  /** The value as of {@code controlSeen} or later. */
  public V get(K key, long controlSeen, Supplier<V> read) {
    Entry<V> entry = entries.getIfPresent(key);
    if (entry == null || entry.control < controlSeen) {
      entry = new Entry<>(controlSeen, read.get());
      entries.put(key, entry);
    }
    return entry.value;
  }

  /** The last value read, however old. */
  public Optional<V> peek(K key) {
    return Optional.ofNullable(entries.getIfPresent(key)).map(Entry::value);
  }
}
