package dev.writ.decision.authzen;

import dev.writ.domain.decision.Answer;
import java.util.List;
import java.util.Map;
import org.eclipse.microprofile.openapi.annotations.media.Schema;

/** The AuthZEN bodies as the OpenAPI document shows them. {@link Check} does the reading. */
final class Schemas {
  private Schemas() {}

  @Schema(
      name = "Entity",
      requiredProperties = {"type", "id"})
  record Party(String type, String id, Map<String, Object> properties) {}

  @Schema(requiredProperties = "name")
  record Action(String name, Map<String, Object> properties) {}

  @Schema(requiredProperties = {"subject", "action", "resource"})
  record Evaluation(Party subject, Action action, Party resource, Map<String, Object> context) {}

  record EvaluationItem(
      Party subject, Action action, Party resource, Map<String, Object> context) {}

  record Options(
      @Schema(enumeration = {"execute_all", "deny_on_first_deny", "permit_on_first_permit"})
          String evaluationsSemantic) {}

  record Evaluations(
      Party subject,
      Action action,
      Party resource,
      Map<String, Object> context,
      List<EvaluationItem> evaluations,
      Options options) {}

  record Answers(List<Answer> evaluations) {}
}
