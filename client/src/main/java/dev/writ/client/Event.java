package dev.writ.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.util.RawValue;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/**
 * Something that only the runtime knows. An event is made with a random id, so reporting the same
 * object again counts once. Each method gives a changed copy with the same id.
 */
public final class Event {
  private final Members members;

  private Event(Members members) {
    this.members = members;
  }

  /** The assembly of a model's context from these sources. */
  public static Event context(Collection<String> sources) {
    return of("context").with("sources", List.copyOf(sources));
  }

  /** The same, with its size before and after trimming. Neither number is spending. */
  public static Event context(Collection<String> sources, long tokensOffered, long tokensUsed) {
    return context(sources).with("tokens_offered", tokensOffered).with("tokens_used", tokensUsed);
  }

  /** A sandbox's start-up. */
  public static Event sandbox() {
    return of("sandbox");
  }

  /** The runtime's own work between steps. */
  public static Event orchestration() {
    return of("orchestration");
  }

  /** A {@linkplain Reservation#deferred() deferred} action is about to be carried out. */
  public static Event dispatch(Decision decision) {
    return dispatch(index(decision));
  }

  /** The same, for a runtime that kept only the {@linkplain Receipt#index() decision's index}. */
  public static Event dispatch(long decision) {
    return of("dispatch").with("decision", decision);
  }

  /** The result of the action that a decision allowed. It settles that check's reservation. */
  public static Event toolResult(Decision decision, ToolStatus status) {
    return toolResult(index(decision), status);
  }

  /** The same, for a runtime that kept only the {@linkplain Receipt#index() decision's index}. */
  public static Event toolResult(long decision, ToolStatus status) {
    return of("tool_result").with("decision", decision).with("status", status);
  }

  /** The result of an action that was taken without a check. It is recorded with a flag. */
  public static Event uncheckedToolResult(String action, ToolStatus status) {
    return of("tool_result").with("action", action).with("status", status);
  }

  /** A verifier's judgement of the work. */
  public static Event verdict(String verifier, boolean passed) {
    return of("verdict").with("verifier", verifier).with("passed", passed);
  }

  /** The runtime tries again. */
  public static Event retry(String reason) {
    return of("retry").with("reason", reason);
  }

  /** Something that the run made, by a digest such as {@code sha256:9f86d0…}. */
  public static Event artifact(String name, String digest) {
    return of("artifact").with("name", name).with("digest", digest);
  }

  /** With an id of the caller's, unique in the run, so that a repeat after a crash counts once. */
  public Event id(String id) {
    return with("id", id);
  }

  public Event startedAt(Instant time) {
    return with("started_at", time.toString());
  }

  public Event duration(Duration duration) {
    BigDecimal millis =
        BigDecimal.valueOf(duration.toSeconds())
            .movePointRight(3)
            .add(BigDecimal.valueOf(duration.toNanosPart(), 6));
    return with("duration_ms", new BigDecimal(millis.stripTrailingZeros().toPlainString()));
  }

  /** What it cost, which counts against budgets. */
  public Event cost(Money cost) {
    return with("cost", cost.members());
  }

  /** The tokens that it used, which count against budgets. */
  public Event tokens(long tokens) {
    return with("tokens", tokens);
  }

  public Event energyJoules(double joules) {
    return with("energy_j", joules);
  }

  /** Labels to add to the run, for good. */
  public Event labels(Collection<String> labels) {
    return with("labels", List.copyOf(labels));
  }

  /** Anything else to keep with it, in values such as {@link Check.Builder} takes. */
  public Event details(Map<String, ?> details) {
    return with("details", new RawValue(new String(JsonTrees.write(details), UTF_8)));
  }

  Map<String, Object> members() {
    return members.values();
  }

  private static Event of(String type) {
    return new Event(Members.NONE).id(UUID.randomUUID().toString()).with("type", type);
  }

  private static long index(Decision decision) {
    return decision
        .evidence()
        .orElseThrow(() -> new IllegalArgumentException("that check was faulty, and has no record"))
        .index();
  }

  private Event with(String name, Object value) {
    return new Event(members.with(name, value));
  }
}
