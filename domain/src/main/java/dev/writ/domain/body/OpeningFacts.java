package dev.writ.domain.body;

import dev.writ.domain.caller.Identity;
import dev.writ.domain.run.RunFacts;

/**
 * The {@code facts} of {@code run.opened}.
 *
 * @param run what the run starts with, its inheritance included
 */
public record OpeningFacts(Identity caller, String keyId, RunFacts run) {}
