package dev.writ.domain.finding;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.writ.domain.finding.Finding.Kind;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;

/** Visits a document once, reporting what it finds and copying only what leads to a credential. */
@SuppressWarnings("ReferenceEquality") // The same instance coming back means "nothing masked".
final class DocumentWalk {
  private record Member(String name, JsonNode value) {}

  private record Inspected(String masked, boolean sensitive) {}

  private final Findings findings;
  private final KnownSecrets secrets;

  DocumentWalk(Findings findings, KnownSecrets secrets) {
    this.findings = findings;
    this.secrets = secrets;
  }

  ObjectNode object(ObjectNode object, Place place) {
    Map<String, Member> changed = new HashMap<>();
    for (Map.Entry<String, JsonNode> member : object.properties()) {
      String name = member.getKey();
      Inspected inspected = inspect(name, Credentials.locate(name), place);
      Place child = inspected.sensitive() ? place.unnamedChild() : place.child(name);
      SecretName meaning = place.isNamed("page") ? SecretName.inPage(name) : SecretName.of(name);
      JsonNode value = value(member.getValue(), meaning, child);
      if (value != member.getValue() || !inspected.masked().equals(name)) {
        changed.put(name, new Member(inspected.masked(), value));
      }
    }
    return changed.isEmpty() ? object : copy(object, changed);
  }

  private JsonNode value(JsonNode node, SecretName name, Place place) {
    if (node instanceof ObjectNode object) {
      return object(object, place);
    }
    if (node instanceof ArrayNode array) {
      return array(array, name, place);
    }
    if (node.isTextual()) {
      return string(node, name, place);
    }
    if (node.isIntegralNumber() && CardNumbers.isCardNumber(node.asText())) {
      findings.add(Kind.CARD_NUMBER, place);
    }
    return node;
  }

  /** Elements go by their array's name, as the values of an HTTP header do. */
  private ArrayNode array(ArrayNode array, SecretName name, Place place) {
    ArrayNode result = array;
    for (int i = 0; i < array.size(); i++) {
      JsonNode element = value(array.get(i), name, place.child(Integer.toString(i)));
      if (element != array.get(i)) {
        if (result == array) {
          result = array.arrayNode(array.size()).addAll(array);
        }
        result.set(i, element);
      }
    }
    return result;
  }

  private JsonNode string(JsonNode node, SecretName name, Place place) {
    String text = node.textValue();
    BitSet credentials = Credentials.locate(text);
    if (name.holdsSecret(text)) {
      // A message may repeat just the token out of "Bearer TOKEN".
      secrets.remember(text, credentials);
      credentials.set(0, text.length());
    }
    String masked = inspect(text, credentials, place).masked();
    return credentials.isEmpty() ? node : TextNode.valueOf(masked);
  }

  private Inspected inspect(String text, BitSet credentials, Place place) {
    secrets.remember(text, credentials);
    // Masked first, or the end of user:password@host would pass for an e-mail address.
    String masked = Mask.apply(text, credentials);
    BitSet ibans = Ibans.locate(masked);
    boolean sensitive = report(!credentials.isEmpty(), Kind.CREDENTIAL, place);
    sensitive |= report(CardNumbers.occurIn(masked, ibans), Kind.CARD_NUMBER, place);
    sensitive |= report(!ibans.isEmpty(), Kind.IBAN, place);
    sensitive |= report(EmailAddresses.occurIn(masked), Kind.EMAIL, place);
    return new Inspected(masked, sensitive);
  }

  private boolean report(boolean found, Kind kind, Place place) {
    if (found) {
      findings.add(kind, place);
    }
    return found;
  }

  /** Keeps the members' order. A masked name that is taken gets a number, so none is lost. */
  private static ObjectNode copy(ObjectNode object, Map<String, Member> changed) {
    ObjectNode copy = object.objectNode();
    int number = 2;
    for (Map.Entry<String, JsonNode> original : object.properties()) {
      Member member = changed.get(original.getKey());
      if (member == null) {
        copy.set(original.getKey(), original.getValue());
        continue;
      }
      String name = member.name();
      while (!name.equals(original.getKey()) && (object.has(name) || copy.has(name))) {
        name = member.name() + " (" + number++ + ")";
      }
      copy.set(name, member.value());
    }
    return copy;
  }
}
