package dev.writ.client;

import java.util.Optional;

/**
 * The money, tokens or energy that finished instances used, failed attempts included.
 *
 * @param perSuccess the total divided by the successes: what one completed workflow really takes
 * @param coverage the finished instances whose figure is known
 * @param eventCoverage the events that state the figure. Below 1, the total may be too low
 */
public record Consumption<T>(
    Optional<T> total, Optional<T> perSuccess, Ratio coverage, Ratio eventCoverage) {}
