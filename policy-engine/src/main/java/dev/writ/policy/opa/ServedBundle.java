package dev.writ.policy.opa;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.writ.policy.bundle.Archive;
import dev.writ.policy.bundle.Bundle;
import dev.writ.policy.process.Resources;
import java.io.IOException;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * What a server loads: the tenant's bundle and Writ's authorization policy. Test files stay in,
 * since one can hold a rule that bears on the decision, and an auditor's replay will load it.
 */
final class ServedBundle {
  static final String FILE = "bundle.tar.gz";

  /** A bundle holds no hidden files, so this can replace none of the tenant's. */
  private static final String AUTHORIZATION_FILE = ".writ-authorization.rego";

  private static final String AUTHORIZATION =
      Resources.text(ServedBundle.class, "authorization.rego");
  private static final ObjectMapper JSON = new ObjectMapper();

  private ServedBundle() {}

  static byte[] archive(Bundle bundle, Credentials credentials) throws IOException {
    SortedMap<String, byte[]> files = new TreeMap<>(bundle.files());
    files.put(
        AUTHORIZATION_FILE,
        AUTHORIZATION
            .replace("SERVER_NAME", credentials.serverName())
            .replace("TOKEN_DIGEST", credentials.tokenDigest())
            .getBytes(UTF_8));
    byte[] manifest = files.get(".manifest");
    if (manifest != null) {
      files.put(".manifest", withoutRoots(manifest));
    }
    return Archive.write(files);
  }

  /** Roots would shut the authorization policy out. OPA matches the name in any letter case. */
  private static byte[] withoutRoots(byte[] manifest) throws IOException {
    ObjectNode members = JSON.readValue(manifest, ObjectNode.class);
    members.properties().removeIf(member -> member.getKey().equalsIgnoreCase("roots"));
    return JSON.writeValueAsBytes(members);
  }
}
