package dev.writ.client;

import java.io.Serializable;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Why the server refused a request, or one item of a batch. */
public final class Problem implements Serializable {
  private static final long serialVersionUID = 1;

  private final int status;
  private final String code;
  private final String detail;
  private final List<PolicyFault> faults;
  private final @Nullable Duration retryAfter;

  Problem(
      int status,
      String code,
      String detail,
      List<PolicyFault> faults,
      @Nullable Duration retryAfter) {
    this.status = status;
    this.code = code;
    this.detail = detail;
    this.faults = List.copyOf(faults);
    this.retryAfter = retryAfter;
  }

  /** The HTTP status. */
  public int status() {
    return status;
  }

  /**
   * The stable name for programs to read, such as {@code auth.invalid}. An error without one, such
   * as a proxy's, gets {@code http.} and its status.
   */
  public String code() {
    return code;
  }

  /** What is wrong, for people to read. */
  public String detail() {
    return detail;
  }

  /** For {@code policy.rejected}, everything that is wrong with the bundle. */
  public List<PolicyFault> faults() {
    return faults;
  }

  /** How long the server asks the caller to wait before trying again. */
  public Optional<Duration> retryAfter() {
    return Optional.ofNullable(retryAfter);
  }

  @Override
  public String toString() {
    return detail + " (" + code + ")";
  }
}
