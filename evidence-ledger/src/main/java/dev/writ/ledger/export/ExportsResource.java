package dev.writ.ledger.export;

import dev.writ.domain.body.ExportContent;
import dev.writ.domain.caller.CurrentCaller;
import dev.writ.domain.caller.Roles;
import dev.writ.ledger.http.JsonBody;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.StreamingOutput;
import java.io.IOException;
import java.io.InputStream;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.media.Content;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.parameters.RequestBody;

/** A POST, because making an export is itself recorded. */
@Path("/v1/exports")
public final class ExportsResource {
  private static final String ZIP = "application/zip";

  private final CurrentCaller caller;
  private final Exporter exporter;

  ExportsResource(CurrentCaller caller, Exporter exporter) {
    this.caller = caller;
    this.exporter = exporter;
  }

  @POST
  @RolesAllowed({Roles.AUDITOR, Roles.ADMIN})
  @Operation(summary = "Export the log, or one run, as a ZIP that verifies offline")
  @RequestBody(
      content =
          @Content(
              mediaType = MediaType.APPLICATION_JSON,
              schema = @Schema(implementation = ExportContent.class)))
  public Response export(InputStream body) throws IOException {
    String runId = JsonBody.read(body).only("run_id").findName("run_id").orElse(null);
    Exporter.Export export = exporter.record(caller.get(), runId);
    return Response.ok((StreamingOutput) export::writeTo, ZIP)
        .header("X-Writ-Records", export.records())
        .build();
  }
}
