package dev.writ.client;

import java.util.List;

/**
 * The policy versions of the caller's tenant. A bundle is an OPA {@code .tar.gz}. One that fails to
 * compile or to pass its tests changes nothing, and throws a {@link ProblemException} with
 * {@linkplain Problem#faults() its faults}.
 */
public final class Policies {
  private static final String PATH = "/v1/policies";

  private final Transport transport;

  Policies(Transport transport) {
    this.transport = transport;
  }

  /** Compiles, tests and stores a bundle, and leaves the active version as it is. */
  public Publication publish(byte[] bundle) {
    return send(PATH, bundle);
  }

  /** Compiles, tests and stores a bundle, and makes it the active version. */
  public Publication publishAndActivate(byte[] bundle) {
    return send(PATH + "?activate=true", bundle);
  }

  /** Every version, newest first. */
  public List<PolicyVersion> list() {
    return transport.document(transport.request(PATH)).documents("policies", PolicyVersion::new);
  }

  private Publication send(String path, byte[] bundle) {
    return new Publication(transport.document(transport.post(path, "application/gzip", bundle)));
  }
}
