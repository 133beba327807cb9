package dev.writ.client;

import java.math.BigDecimal;
import java.util.Optional;

/**
 * The time that finished instances spent in one phase. Overlapping steps count once.
 *
 * @param share of the wall time, from 0 to 1
 */
public record PhaseTime(
    Optional<BigDecimal> totalMillis, Optional<BigDecimal> share, Distribution perInstanceMillis) {}
