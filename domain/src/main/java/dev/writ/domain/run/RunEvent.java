package dev.writ.domain.run;

import dev.writ.domain.budget.Money;
import dev.writ.domain.budget.Usage;
import dev.writ.domain.json.Members;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The members of a reported event that Writ acts on or measures. The record's {@code content} is
 * the event as it was sent, and reads back into this.
 *
 * @param decision the index of the check that a result or a dispatch belongs to
 */
public record RunEvent(
    String id,
    EventType type,
    @Nullable Instant startedAt,
    @Nullable Duration duration,
    @Nullable Money cost,
    @Nullable Long tokens,
    @Nullable BigDecimal energyJ,
    List<String> labels,
    @Nullable Long decision,
    @Nullable String action,
    @Nullable Status status,
    @Nullable Boolean passed,
    @Nullable Long tokensOffered,
    @Nullable Long tokensUsed) {

  /** How a tool's call ended. */
  public enum Status {
    SUCCESS,
    FAILURE,
    SKIPPED
  }

  private static final List<String> COMMON =
      List.of(
          "id",
          "type",
          "started_at",
          "duration_ms",
          "cost",
          "tokens",
          "energy_j",
          "labels",
          "details");
  private static final long MAX_MILLIS = Duration.ofDays(30).toMillis();
  private static final long MAX_JOULES = 1_000_000_000_000L;
  private static final int MAX_LABELS = 100;
  private static final int MAX_SOURCES = 10_000;
  private static final Pattern DIGEST =
      Pattern.compile("[a-z0-9][a-z0-9-]{0,31}:[A-Za-z0-9+/=_-]{16,256}");

  public static RunEvent read(Members event) {
    EventType type =
        event.findChoice("type", EventType.class).orElseThrow(() -> event.missing("type"));
    event.only(Stream.concat(COMMON.stream(), type.members().stream()).toArray(String[]::new));
    RunEvent read =
        new RunEvent(
            event.findName("id").orElseThrow(() -> event.missing("id")),
            type,
            event.findTime("started_at").orElse(null),
            measure(event, "duration_ms", MAX_MILLIS)
                .map(millis -> Duration.ofNanos(millis.movePointRight(6).longValue()))
                .orElse(null),
            event.findObject("cost").map(Money::read).orElse(null),
            tokens(event, "tokens"),
            measure(event, "energy_j", MAX_JOULES).orElse(null),
            event.names("labels", MAX_LABELS),
            event.findWhole("decision", 0, Long.MAX_VALUE).orElse(null),
            event.findName("action").orElse(null),
            event.findChoice("status", Status.class).orElse(null),
            event.findBoolean("passed").orElse(null),
            tokens(event, "tokens_offered"),
            tokens(event, "tokens_used"));
    read.requireComplete(event);
    return read;
  }

  public Usage usage() {
    return Usage.of(tokens, cost);
  }

  private void requireComplete(Members event) {
    event.findObject("details");
    event.texts("sources", MAX_SOURCES);
    Stream.of("verifier", "reason", "name").forEach(event::findText);
    if (type == EventType.DISPATCH && decision == null) {
      throw event.missing("decision");
    }
    if (type == EventType.TOOL_RESULT && status == null) {
      throw event.missing("status");
    }
    if (type == EventType.TOOL_RESULT && decision == null && action == null) {
      throw event.invalid(
          "decision", "is missing; give the check's evidence.index, or else action");
    }
    if (type == EventType.VERDICT && passed == null) {
      throw event.missing("passed");
    }
    if (type == EventType.ARTIFACT && !DIGEST.matcher(event.text("digest")).matches()) {
      throw event.invalid("digest", "must be an algorithm and a value, as in sha256:9f86d0…");
    }
    if (tokensUsed != null && tokensOffered != null && tokensUsed > tokensOffered) {
      throw event.invalid("tokens_used", "is more than tokens_offered");
    }
  }

  private static @Nullable Long tokens(Members event, String name) {
    return event.findWhole(name, 0, Usage.MAX_TOKENS).orElse(null);
  }

  private static Optional<BigDecimal> measure(Members event, String name, long max) {
    Optional<BigDecimal> value = event.findNumber(name);
    if (value.isPresent()
        && (value.get().signum() < 0 || value.get().compareTo(BigDecimal.valueOf(max)) > 0)) {
      throw event.invalid(name, "must be from 0 to " + max);
    }
    return value.map(number -> number.setScale(9, RoundingMode.HALF_EVEN).stripTrailingZeros());
  }
}
