package dev.writ.policy.bundle;

import static java.util.stream.Collectors.joining;

import java.util.Collection;
import java.util.List;

/** A bundle cannot be used, for reasons that its author can mend. */
public sealed class BundleRejected extends Exception permits BundleTooLarge {
  private static final long serialVersionUID = 1L;

  private final transient List<Fault> faults;

  public BundleRejected(Collection<Fault> faults) {
    this.faults = faults.stream().distinct().sorted(Fault.IN_READING_ORDER).toList();
  }

  public BundleRejected(Fault fault) {
    this(List.of(fault));
  }

  /** Every fault found, by file and line. */
  public List<Fault> faults() {
    return faults;
  }

  @Override
  public String getMessage() {
    return faults.stream().map(Fault::toString).collect(joining("\n"));
  }
}
