package dev.writ.domain.finding;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;

/** Made-up credentials, put together at run time so that no secret scanner finds them here. */
final class Samples {
  static final String GITHUB = "ghp" + "_" + opaque(36);
  static final String WRIT = "writ" + "_" + "0123456789abcdef" + "_" + opaque(41) + "-_";

  private Samples() {}

  static String opaque(int length) {
    return "aB3dE6gH9".repeat(length).substring(0, length);
  }

  static ObjectNode object() {
    return JsonNodeFactory.instance.objectNode();
  }

  /** Reads JSON written with single quotes. */
  static ObjectNode json(String text) {
    try {
      return (ObjectNode) new ObjectMapper().readTree(text.replace('\'', '"'));
    } catch (JsonProcessingException e) {
      throw new IllegalArgumentException(text, e);
    }
  }

  static List<Finding.Kind> kindsIn(String text) {
    return Scan.of(object().put("text", text)).findings().stream().map(Finding::kind).toList();
  }
}
