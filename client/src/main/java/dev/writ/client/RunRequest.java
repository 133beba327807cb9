package dev.writ.client;

import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;

/** A run to be opened. It is safe to send again. Each method gives a changed copy. */
public final class RunRequest {
  private final Members members;

  private RunRequest(Members members) {
    this.members = members;
  }

  /** A run with an id of the caller's choice, such as a ticket's. */
  public static RunRequest withId(String runId) {
    return new RunRequest(Members.NONE.with("run_id", runId));
  }

  /** A run with a random id. */
  public static RunRequest withNewId() {
    return withId(UUID.randomUUID().toString());
  }

  /** The kind of work, by which reports group runs. */
  public RunRequest workflow(String workflow) {
    return with("workflow", workflow);
  }

  /** The way in which this run does the work, for comparing with others. */
  public RunRequest variant(String variant) {
    return with("variant", variant);
  }

  /** For policies to see. A child or a continuation has its root's. */
  public RunRequest riskClass(String riskClass) {
    return with("risk_class", riskClass);
  }

  /** The labels that it starts with. */
  public RunRequest labels(Collection<String> labels) {
    return with("labels", List.copyOf(labels));
  }

  /** When Writ seals it as abandoned, if it is still open. */
  public RunRequest deadline(Instant deadline) {
    return with("deadline", deadline.toString());
  }

  /** For the run, its children and its continuations together. Only a root can have one. */
  public RunRequest budget(Budget budget) {
    return with("budget", budget.members());
  }

  /** As a child of an open run, whose history and budget it shares. */
  public RunRequest childOf(String runId) {
    return with("parent_run_id", runId);
  }

  /** As a further attempt at a closed run, whose history and budget it shares. */
  public RunRequest continuing(String runId) {
    return with("continues_run_id", runId);
  }

  /** The other callers who may write to it. */
  public RunRequest writers(Collection<String> callers) {
    return with("writers", List.copyOf(callers));
  }

  /** The versions of what it works with, such as {@code prompt}, {@code tools} and {@code data}. */
  public RunRequest versions(Map<String, String> versions) {
    return with("versions", new TreeMap<>(versions));
  }

  byte[] body() {
    return members.json();
  }

  private RunRequest with(String name, Object value) {
    return new RunRequest(members.with(name, value));
  }
}
