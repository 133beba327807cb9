package dev.writ.policy.bundle;

import java.util.Arrays;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What a file is to a bundle, judged by its path as OPA's loader judges it. */
sealed interface FileRole {
  String MANIFEST = ".manifest";
  String SYSTEM_IS_RESERVED = "data.system is reserved for OPA itself; choose another name";

  /** Part of the bundle. */
  enum Kept implements FileRole {
    REGO,
    YAML_DATA,
    JSON_DATA,
    SCHEMA,
    MANIFEST
  }

  /** No part of the policy, and nobody would think so. */
  record Skipped() implements FileRole {}

  /** Looks like part of the policy, but would not act as such. */
  record Refused(String reason) implements FileRole {}

  static FileRole of(String path) {
    String name = path.substring(path.lastIndexOf('/') + 1);
    if (isHidden(path)) {
      return new Skipped();
    }
    if (name.equals(MANIFEST)) {
      return path.equals(MANIFEST)
          ? Kept.MANIFEST
          : new Refused("a manifest belongs at the top; publish the folder that holds this one");
    }
    if (name.endsWith(".rego")) {
      return Kept.REGO;
    }
    if (path.startsWith("system/") && name.matches("data\\.(json|ya?ml)")) {
      return new Refused(SYSTEM_IS_RESERVED);
    }
    if (name.equals("data.json")) {
      return Kept.JSON_DATA;
    }
    if (name.equals("data.yaml") || name.equals("data.yml")) {
      return Kept.YAML_DATA;
    }
    if (name.endsWith(".wasm") || name.equals("plan.json")) {
      return new Refused("compiled policy cannot be checked; build with opa build -t rego");
    }
    if (path.startsWith("schemas/") && name.endsWith(".json")) {
      return Kept.SCHEMA;
    }
    return ofFileThatOpaIgnores(name.strip().toLowerCase(Locale.ROOT), name);
  }

  /** Whether the file's keys become the top-level members of {@code data}. */
  static boolean isRootData(String path) {
    return path.startsWith("data.") && !path.contains("/");
  }

  /** Whether the path, or a folder above it, is one that tools keep for themselves. */
  static boolean isHidden(String path) {
    return Arrays.stream(path.split("/", -1))
        .anyMatch(
            part -> (part.startsWith(".") && !part.equals(MANIFEST)) || part.equals("__MACOSX"));
  }

  private static FileRole ofFileThatOpaIgnores(String lowerCase, String name) {
    Matcher meant = Pattern.compile("(.+)\\.(rego|json|ya?ml)(\\.txt)?").matcher(lowerCase);
    // Editors' Rego plug-ins evaluate against an input.json that lies beside the rules.
    if (lowerCase.equals("input.json") || lowerCase.startsWith("readme")) {
      return new Skipped();
    }
    if (!meant.matches()) {
      return Set.of("data.csv", "data.toml", "data.xml", "data.jsonc", "data.json5", "data.jsonl")
              .contains(lowerCase)
          ? new Refused("OPA would ignore this file; save it as data.json or data.yaml")
          : new Skipped();
    }
    String stem = meant.group(1);
    String extension = meant.group(2);
    if (extension.equals("rego") || stem.equals("data")) {
      return new Refused(
          "OPA would ignore a file named %s; rename it to %s.%s".formatted(name, stem, extension));
    }
    return new Refused(
        ("OPA would ignore this file, since it reads data only from data.json and data.yaml;"
                + " move it to %1$s/data.%2$s to make it data.%1$s, or out of the bundle")
            .formatted(stem, extension));
  }
}
