package dev.writ.ledger.admission;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.writ.domain.caller.Caller;
import dev.writ.domain.limit.Limits;
import dev.writ.domain.problem.ProblemCode;
import dev.writ.domain.time.Timestamps;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;

/** A token bucket for each caller, which holds one second's worth of requests. */
@Singleton
public final class RateLimit {
  private static final long SECOND = Duration.ofSeconds(1).toNanos();

  private final int perSecond;
  private final Clock clock;

  /** When each caller's bucket will be full again. */
  private final Cache<UUID, AtomicLong> fullAt =
      Caffeine.newBuilder().expireAfterAccess(Duration.ofMinutes(1)).build();

  public RateLimit(Limits limits, Clock clock) {
    this.perSecond = limits.requestsPerSecond();
    this.clock = clock;
  }

  /** Takes one token, or throws a {@link Problem}. */
  public void take(Caller caller) {
    if (perSecond == 0) {
      return;
    }
    long now = Timestamps.nanos(clock.instant());
    long cost = SECOND / perSecond;
    AtomicLong bucket = fullAt.get(caller.ref(), unused -> new AtomicLong());
    long before = bucket.getAndUpdate(full -> next(full, now, cost));
    if (debt(before, now) + cost > SECOND) {
      throw ProblemCode.RATE_LIMITED.because(
          "this caller is past its "
              + perSecond
              + " requests a second (limits.requests-per-second)");
    }
  }

  private static long next(long fullAt, long now, long cost) {
    long debt = debt(fullAt, now);
    return now + (debt + cost > SECOND ? debt : debt + cost);
  }

  /** Never more than the bucket holds, even if the clock has stepped back. */
  private static long debt(long fullAt, long now) {
    return Math.min(SECOND, Math.max(0, fullAt - now));
  }
}
