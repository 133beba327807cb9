package dev.writ.server.wiring;

import io.micrometer.core.instrument.config.MeterFilter;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;

/** Anyone can invent an HTTP method, and each would otherwise be a time series for good. */
@Singleton
final class BoundedMetrics {
  @Produces
  @Singleton
  MeterFilter knownMethodsOnly() {
    return MeterFilter.replaceTagValues(
        "method", unknown -> "OTHER", "GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS");
  }
}
