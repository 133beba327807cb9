package dev.writ.client;

import java.util.List;
import java.util.Map;

/** The server's tenants. Needs the role {@code operator}. */
public final class Tenants {
  private static final String PATH = "/v1/tenants";

  private final Transport transport;

  Tenants(Transport transport) {
    this.transport = transport;
  }

  /** Creates a tenant with its own log, the starter policy and a first admin key. */
  public CreatedTenant create(String name) {
    byte[] body = JsonTrees.write(Map.of("name", name));
    return new CreatedTenant(transport.document(transport.post(PATH, Transport.JSON, body)));
  }

  /** Every tenant. */
  public List<Tenant> list() {
    return transport.document(transport.request(PATH)).documents("tenants", Tenant::new);
  }
}
