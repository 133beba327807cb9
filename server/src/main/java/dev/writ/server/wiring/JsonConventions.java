package dev.writ.server.wiring;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.writ.domain.json.Json;
import io.quarkus.jackson.ObjectMapperCustomizer;
import jakarta.inject.Singleton;

/** Responses spell their JSON as the evidence does. */
@Singleton
final class JsonConventions implements ObjectMapperCustomizer {
  @Override
  public void customize(ObjectMapper mapper) {
    Json.configure(mapper);
  }
}
