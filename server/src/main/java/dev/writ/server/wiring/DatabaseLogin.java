package dev.writ.server.wiring;

import dev.writ.server.database.DatabaseAddress;
import dev.writ.server.startup.Installation;
import io.quarkus.arc.Unremovable;
import io.quarkus.credentials.CredentialsProvider;
import io.quarkus.flyway.FlywayConfigurationCustomizer;
import jakarta.inject.Singleton;
import java.util.Map;
import org.flywaydb.core.api.configuration.FluentConfiguration;

/**
 * Gives the database's password to those who need it directly. As a configuration value it would be
 * searched for {@code ${...}} expressions, and shown wherever settings are.
 */
@Singleton
@Unremovable
final class DatabaseLogin implements CredentialsProvider, FlywayConfigurationCustomizer {
  private final DatabaseAddress address = Installation.current().database();

  @Override
  public Map<String, String> getCredentials(String name) {
    return Map.of(USER_PROPERTY_NAME, address.user(), PASSWORD_PROPERTY_NAME, address.password());
  }

  /** Migrations get connections of their own, free of the time-outs that suit requests. */
  @Override
  public void customize(FluentConfiguration flyway) {
    flyway.dataSource(address.jdbcUrl(), address.user(), address.password());
  }
}
