package dev.writ.run.event;

import dev.writ.domain.budget.Money;
import dev.writ.domain.run.EventType;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.eclipse.microprofile.openapi.annotations.media.Schema;

/** An event as the OpenAPI document shows it. {@link RunEvent} does the reading. */
@Schema(
    name = "Event",
    requiredProperties = {"id", "type"})
record EventSchema(
    String id,
    EventType type,
    Instant startedAt,
    BigDecimal durationMs,
    Money cost,
    long tokens,
    BigDecimal energyJ,
    List<String> labels,
    Map<String, Object> details,
    List<String> sources,
    long tokensOffered,
    long tokensUsed,
    long decision,
    String action,
    @Schema(enumeration = {"success", "failure", "skipped"}) String status,
    boolean passed,
    String verifier,
    String reason,
    String digest,
    String name) {

  @Schema(name = "Events", requiredProperties = "events")
  record Batch(List<EventSchema> events) {}
}
