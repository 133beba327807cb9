package dev.writ.client;

import java.time.Duration;
import java.util.Collection;
import java.util.List;

/** A key to be issued. Each method gives a changed copy. */
public final class KeyRequest {
  private final Members members;

  private KeyRequest(Members members) {
    this.members = members;
  }

  /** A lasting key without roles. The name is the caller's id, which several keys may share. */
  public static KeyRequest named(String name) {
    return new KeyRequest(Members.NONE.with("name", name));
  }

  /** Who holds it: {@code service}, the default, or {@code person}. */
  public KeyRequest kind(String kind) {
    return with("kind", kind);
  }

  /** Built-in roles such as {@code runtime}, and any that a policy looks for. */
  public KeyRequest roles(Collection<String> roles) {
    return with("roles", List.copyOf(roles));
  }

  /** Groups that a policy looks for. */
  public KeyRequest groups(Collection<String> groups) {
    return with("groups", List.copyOf(groups));
  }

  /** How long it lasts, in whole seconds. */
  public KeyRequest expiresIn(Duration lifetime) {
    return with("expires_in", lifetime.toSeconds());
  }

  /** The only run in which it can make checks. */
  public KeyRequest runId(String runId) {
    return with("run_id", runId);
  }

  byte[] body() {
    return members.json();
  }

  private KeyRequest with(String name, Object value) {
    return new KeyRequest(members.with(name, value));
  }
}
