package dev.writ.domain.body;

import dev.writ.domain.caller.Caller;
import dev.writ.domain.caller.Identity;

/** The {@code facts} of a record that is no decision: who did it, with which key. */
public record ActFacts(Identity caller, String keyId) {
  public static ActFacts of(Caller caller) {
    return new ActFacts(caller.identity(), caller.keyId());
  }
}
