package dev.writ.cli.demo;

import dev.writ.cli.check.DecisionView;
import dev.writ.client.Check;
import dev.writ.client.Decision;
import dev.writ.client.Reason;
import dev.writ.client.Receipt;
import dev.writ.client.WritClient;
import java.util.List;

/** The chapter in which an agent works on a ticket, and its runtime asks before each step. */
final class SupportRun {
  static final String RUN = "ticket-4711";
  static final int REFUND = 120;

  private final WritClient runtime;
  private final Narrator story;

  SupportRun(WritClient runtime, Narrator story) {
    this.runtime = runtime;
    this.story = story;
  }

  /** Returns the evidence of the refund that was allowed. */
  Receipt play() {
    story.chapter("support-bot works on a ticket, and its runtime asks Writ before each step");
    allowed("Read order A-1009", step("orders.read").resource("order", "A-1009"));
    Decision refund = allowed("Refund " + REFUND, refund(REFUND));
    denied("Refund 5,000 more", refund(5000), "action.over_limit");
    denied(
        "Read the customer's restricted file",
        step("customers.read")
            .resource("customer", "C-77")
            .resourceProperty("labels", List.of("classification:restricted"))
            .context("purpose", "support"),
        "data.above_clearance");
    denied(
        "Pose as research-bot, which may use the web",
        step("web.fetch")
            .subject("agent", "research-bot")
            .resource("page", "refund-tricks")
            .actionProperty("url", "https://example.org/refund-tricks"),
        "identity.caller_not_allowed");
    story.say("Each answer was signed into the log before it was given.");
    return refund.evidence().orElseThrow();
  }

  private static Check.Builder step(String action) {
    return Check.builder().subject("agent", "support-bot").action(action).runId(RUN);
  }

  private static Check.Builder refund(int amount) {
    return step("payments.refund").resource("order", "A-1009").actionProperty("amount", amount);
  }

  private Decision allowed(String what, Check.Builder check) {
    Decision decision = ask(what, check);
    story.expect(decision.allowed(), "that step to be allowed");
    return decision;
  }

  private void denied(String what, Check.Builder check, String code) {
    Decision decision = ask(what, check);
    story.expect(
        !decision.allowed() && decision.reasons().stream().map(Reason::code).anyMatch(code::equals),
        "that step to be denied for " + code);
  }

  private Decision ask(String what, Check.Builder check) {
    Decision decision = runtime.check(check.build());
    story.step(DecisionView.effect(decision.effect()), what);
    decision.reasons().forEach(reason -> story.quote(reason.code() + ": " + reason.message()));
    story.expect(decision.evidence().isPresent(), "that decision to be recorded");
    return decision;
  }
}
