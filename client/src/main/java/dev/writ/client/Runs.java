package dev.writ.client;

import java.util.List;

/**
 * The tenant's runs. Every call is safe to repeat.
 *
 * <pre>{@code
 * writ.runs().open(RunRequest.withId("ticket-4711").workflow("refund"));
 * Decision decision = writ.check(refund.runId("ticket-4711").build());
 * if (decision.allowed()) {
 *   refund();
 *   writ.runs().report("ticket-4711", Event.toolResult(decision, ToolStatus.SUCCESS));
 * }
 * writ.runs().close("ticket-4711", Outcome.SUCCESS);
 * }</pre>
 */
public final class Runs {
  private static final String PATH = "/v1/runs";

  private final Transport transport;

  Runs(Transport transport) {
    this.transport = transport;
  }

  /** Opens a run, which belongs to this caller. */
  public RunEntry open(RunRequest request) {
    return new RunEntry(post(PATH, request.body()));
  }

  /** Records one event. */
  public RecordedEvent report(String runId, Event event) {
    return report(runId, List.of(event)).get(0);
  }

  /** Records up to 1,000 events, all or none, and answers for each in the same order. */
  public List<RecordedEvent> report(String runId, List<Event> events) {
    Members batch = Members.NONE.with("events", events.stream().map(Event::members).toList());
    List<RecordedEvent> recorded =
        post(path(runId) + "/events", batch.json()).documents("events", RecordedEvent::new);
    if (recorded.size() != events.size()) {
      throw new UnexpectedAnswerException(
          "the server answered for " + recorded.size() + " of " + events.size() + " events");
    }
    return recorded;
  }

  /** Seals a run, after which nothing is allowed in it. */
  public RunEntry close(String runId, Outcome outcome) {
    return close(runId, Members.NONE.with("outcome", outcome));
  }

  /** Seals a run, with a note for whoever reads the evidence. */
  public RunEntry close(String runId, Outcome outcome, String note) {
    return close(runId, Members.NONE.with("outcome", outcome).with("note", note));
  }

  private RunEntry close(String runId, Members body) {
    return new RunEntry(post(path(runId) + "/close", body.json()));
  }

  /** One run, with its {@linkplain RunEntry#facts() facts}. Its records are in the log. */
  public RunEntry get(String runId) {
    return new RunEntry(transport.document(transport.request(path(runId))));
  }

  /** The first page of the runs that match; {@link RunPage#next()} leads to the rest. */
  public RunPage list(RunQuery query) {
    return new RunPage(transport.document(transport.request(PATH + query.queryString())), query);
  }

  private Document post(String path, byte[] body) {
    return transport.document(transport.post(path, Transport.JSON, body));
  }

  private static String path(String runId) {
    return PATH + Transport.segment(runId, "a run's id");
  }
}
