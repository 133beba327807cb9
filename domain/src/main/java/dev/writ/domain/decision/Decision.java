package dev.writ.domain.decision;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;

/** The members of {@code data.writ.decision} that Writ acts on. */
@JsonInclude(JsonInclude.Include.NON_EMPTY)
public record Decision(
    Effect effect,
    List<Reason> reasons,
    List<String> labels,
    Map<String, BigDecimal> totals,
    List<Obligation> obligations) {

  public static Decision deny(Reason reason) {
    return new Decision(Effect.DENY, List.of(reason), List.of(), Map.of(), List.of());
  }

  public boolean allows() {
    return effect == Effect.ALLOW;
  }
}
