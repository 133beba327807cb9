package dev.writ.ledger.http;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.writ.domain.json.JsonReader;
import dev.writ.domain.json.Members;
import dev.writ.domain.limit.Limits;
import io.smallrye.mutiny.Uni;
import io.vertx.core.http.HttpServerRequest;
import jakarta.ws.rs.container.ContainerRequestContext;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import org.jboss.resteasy.reactive.server.ServerRequestFilter;

/**
 * The small JSON body of a management route. It is collected before the route gets a worker thread,
 * so that clients who stall cannot use the workers up; and outside the tenant's queue, so that a
 * halt gets in however full that is.
 */
public final class JsonBody {
  private static final int MAX_BYTES = 64 * 1024;

  @SmallBody
  @ServerRequestFilter(nonBlocking = true)
  public Uni<Void> collect(ContainerRequestContext context, HttpServerRequest request) {
    return Uni.createFrom()
        .completionStage(
            BoundedBody.read(request, MAX_BYTES, "the limit of this route", size -> {}))
        .invoke(bytes -> context.setEntityStream(new ByteArrayInputStream(bytes)))
        .replaceWithVoid();
  }

  /** For a route marked {@link SmallBody}. No body at all counts as an empty object. */
  public static Members read(InputStream body) throws IOException {
    byte[] bytes = body.readAllBytes();
    return Members.of(
        "the body",
        bytes.length == 0
            ? JsonNodeFactory.instance.objectNode()
            : JsonReader.read(bytes, Limits.DEFAULT));
  }
}
