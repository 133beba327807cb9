package dev.writ.policy.bundle;

/** A bundle is past the limit on its size or its number of files. The rest was not read. */
public final class BundleTooLarge extends BundleRejected {
  private static final long serialVersionUID = 1L;

  BundleTooLarge(String message) {
    super(Fault.ofBundle(message));
  }
}
