package dev.writ.decision.authzen;

import dev.writ.ledger.http.PublicUrl;
import jakarta.annotation.security.PermitAll;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.UriInfo;
import org.eclipse.microprofile.openapi.annotations.Operation;

/** The AuthZEN metadata document, by which a client finds the routes. */
@Path("/.well-known/authzen-configuration")
@Produces(MediaType.APPLICATION_JSON)
public final class MetadataResource {
  /** Search routes are left out, which is how AuthZEN says that there are none. */
  public record Metadata(
      String policyDecisionPoint,
      String accessEvaluationEndpoint,
      String accessEvaluationsEndpoint) {}

  private final PublicUrl publicUrl;

  MetadataResource(PublicUrl publicUrl) {
    this.publicUrl = publicUrl;
  }

  @GET
  @PermitAll
  @Operation(summary = "AuthZEN metadata")
  public Metadata metadata(UriInfo uri) {
    String base = publicUrl.orElse(uri.getBaseUri());
    String routes = base + EvaluationResource.PATH;
    return new Metadata(base, routes + "/evaluation", routes + "/evaluations");
  }
}
