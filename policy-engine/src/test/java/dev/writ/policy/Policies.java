package dev.writ.policy;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.writ.domain.program.Programs;
import dev.writ.policy.bundle.Bundle;
import dev.writ.policy.bundle.BundleRejected;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/** Bundles written inline, and the real OPA. */
public final class Policies {
  public static final String ALLOW = "package writ\n\ndecision := {\"effect\": \"allow\"}\n";
  public static final Path OPA = provideOpa();

  private Policies() {}

  public static Bundle bundle(String... pathsAndTexts) throws BundleRejected {
    Map<String, byte[]> files = new HashMap<>();
    for (int i = 0; i < pathsAndTexts.length; i += 2) {
      files.put(pathsAndTexts[i], pathsAndTexts[i + 1].getBytes(UTF_8));
    }
    return Bundle.of(files);
  }

  /** Runs OPA as an author or auditor would, and returns what it prints. */
  public static String stockOpa(Path folder, String... arguments) throws IOException {
    ProcessBuilder builder = new ProcessBuilder(arguments).directory(folder.toFile());
    builder.command().add(0, OPA.toString());
    Process opa = builder.redirectErrorStream(true).start();
    return new String(opa.getInputStream().readAllBytes(), UTF_8);
  }

  private static Path provideOpa() {
    try {
      return Programs.provide("opa");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
