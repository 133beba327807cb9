package dev.writ.policy.compile;

import static dev.writ.policy.compile.Workbench.BUNDLE;
import static dev.writ.policy.compile.Workbench.CAPABILITIES;

import com.fasterxml.jackson.databind.JsonNode;
import dev.writ.policy.bundle.Archive;
import dev.writ.policy.bundle.BundleRejected;
import dev.writ.policy.bundle.Fault;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** Everything that must hold before any of a bundle's Rego is run. */
final class StaticChecks {
  private static final String DECISION = "data.writ.decision";
  private static final Fault NO_DECISION =
      Fault.ofBundle(DECISION + " is not defined; add a rule named decision to package writ");
  private static final int MAX_UNPARSED_FILES = 200;

  private final Workbench bench;
  private final Diagnostics diagnostics;
  private final List<Fault> faults = new ArrayList<>();

  StaticChecks(Workbench bench, Diagnostics diagnostics) {
    this.bench = bench;
    this.diagnostics = diagnostics;
  }

  /** Leaves the bundle on the workbench, or rejects it. */
  void require(SortedMap<String, byte[]> files) throws BundleRejected, IOException {
    JsonNode outline = parse(new TreeMap<>(files));
    refuseSchemaReferences(outline);
    // The compiler would follow such a reference, so it must not see one.
    boolean compilable = faults.isEmpty();
    refuseSystemPackages(outline);
    if (compilable) {
      compile(outline);
    }
    if (!faults.isEmpty()) {
      throw new BundleRejected(faults);
    }
  }

  /** OPA stops at the first file that it cannot parse, so each is set aside to find the next. */
  private JsonNode parse(SortedMap<String, byte[]> files) throws BundleRejected, IOException {
    for (int unparsed = 0; unparsed < MAX_UNPARSED_FILES; unparsed++) {
      bench.write(BUNDLE, Archive.write(files));
      Workbench.Report report = bench.run("inspect", "--annotations", "--format=json", BUNDLE);
      if (report.succeeded() && report.json().isObject()) {
        return report.json();
      }
      if (report.succeeded()) {
        throw new BundleRejected(Fault.ofBundle("a METADATA comment is too deeply nested"));
      }
      List<Fault> found = diagnostics.of(report);
      faults.addAll(found);
      String file = found.get(0).file();
      if (!file.endsWith(".rego") || files.remove(file) == null) {
        break;
      }
    }
    throw new BundleRejected(faults);
  }

  private void refuseSchemaReferences(JsonNode outline) {
    for (JsonNode annotated : outline.path("annotations")) {
      if (annotated.path("annotations").path("schemas").findValue("$ref") != null) {
        faults.add(
            diagnostics.at(
                annotated.path("location"),
                "$ref is forbidden in a METADATA schema: it can fetch URLs and read files;"
                    + " write the schema out in place"));
      }
    }
  }

  private void refuseSystemPackages(JsonNode outline) {
    for (Map.Entry<String, JsonNode> namespace : outline.path("namespaces").properties()) {
      if (isWithin(namespace.getKey(), "data.system")) {
        for (JsonNode file : namespace.getValue()) {
          faults.add(
              new Fault(
                  file.asText(), 0, "data.system is reserved for OPA itself; rename the package"));
        }
      }
    }
  }

  private void compile(JsonNode outline) throws BundleRejected, IOException {
    List<Fault> found = check("--strict", "--capabilities=" + CAPABILITIES);
    if (found.isEmpty()) {
      Workbench.Report needs = bench.run("deps", "--format=json", "--bundle", BUNDLE, DECISION);
      if (!hasDecisionRule(needs.json())) {
        faults.add(NO_DECISION);
      }
      return;
    }
    // OPA stops after the first stage that fails. Laxer runs reach the stages behind it.
    faults.addAll(found);
    faults.addAll(check("--capabilities=" + CAPABILITIES));
    faults.addAll(check());
    if (outline.path("namespaces").properties().stream()
        .map(Map.Entry::getKey)
        .noneMatch(name -> name.equals("data.writ") || isWithin(name, DECISION))) {
      faults.add(NO_DECISION);
    }
  }

  private List<Fault> check(String... options) throws BundleRejected, IOException {
    List<String> command = new ArrayList<>(List.of("check", "--format=json", "--max-errors=0"));
    command.addAll(List.of(options));
    command.addAll(List.of("--bundle", BUNDLE));
    return diagnostics.of(bench.run(command.toArray(String[]::new)));
  }

  private static boolean hasDecisionRule(JsonNode needs) {
    for (JsonNode rule : needs.path("virtual")) {
      if (rule.path(1).path("value").asText().equals("writ")
          && rule.path(2).path("value").asText().equals("decision")) {
        return true;
      }
    }
    return false;
  }

  private static boolean isWithin(String path, String root) {
    return path.equals(root) || path.startsWith(root + ".") || path.startsWith(root + "[");
  }
}
