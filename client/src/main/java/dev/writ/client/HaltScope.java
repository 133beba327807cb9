package dev.writ.client;

/** What a halt stops. Names are matched exactly. */
public final class HaltScope {
  final Members members;

  private HaltScope(Members members) {
    this.members = members;
  }

  /** A run, with its children and continuations. */
  public static HaltScope run(String runId) {
    return of("run", runId);
  }

  /** The checks with this {@code subject.id}. */
  public static HaltScope agent(String id) {
    return of("agent", id);
  }

  /** The checks made with the keys of this name. */
  public static HaltScope caller(String name) {
    return of("caller", name);
  }

  /** The checks with this {@code action.name}. */
  public static HaltScope action(String name) {
    return of("action", name);
  }

  /** A model deployment. */
  public static HaltScope deployment(String id) {
    return of("deployment", id);
  }

  /** Every check of the tenant. */
  public static HaltScope tenant() {
    return new HaltScope(Members.NONE.with("scope", "tenant"));
  }

  private static HaltScope of(String scope, String target) {
    return new HaltScope(Members.NONE.with("scope", scope).with("target", target));
  }
}
