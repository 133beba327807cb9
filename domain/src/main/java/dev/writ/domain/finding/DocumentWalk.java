package dev.writ.domain.finding;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.writ.domain.finding.Finding.Kind;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Visits a document once, reporting what it finds and copying only what leads to a credential. */
@SuppressWarnings("ReferenceEquality") // The same instance coming back means "nothing masked".
final class DocumentWalk {
  /** What a walk does besides masking the credentials that it recognises in place. */
  enum Pass {
    LEARN_SECRETS,
    MASK_REPEATS
  }

  private record Member(String name, JsonNode value) {}

  private record Inspected(String masked, boolean sensitive) {}

  private static final Pattern SCHEME = Pattern.compile("(?i)(?:bearer|basic|token) ++(?=\\S{8})");

  private final Findings findings;
  private final KnownSecrets secrets;
  private final Pass pass;

  DocumentWalk(Findings findings, KnownSecrets secrets, Pass pass) {
    this.findings = findings;
    this.secrets = secrets;
    this.pass = pass;
  }

  ObjectNode object(ObjectNode object, Place place) {
    Map<String, Member> changed = new HashMap<>();
    for (Map.Entry<String, JsonNode> member : object.properties()) {
      String name = member.getKey();
      BitSet credentials = Credentials.locate(name);
      learn(name, credentials);
      Inspected inspected = inspect(name, credentials, place);
      Place child = inspected.sensitive() ? place.unnamedChild() : place.child(name);
      SecretName meaning = place.isNamed("page") ? SecretName.inPage(name) : SecretName.of(name);
      JsonNode value =
          value(member.getValue(), meaning.or(Pairs.nameOfMember(object, name)), child, false);
      if (value != member.getValue() || !inspected.masked().equals(name)) {
        changed.put(name, new Member(inspected.masked(), value));
      }
    }
    return changed.isEmpty() ? object : copy(object, changed);
  }

  private JsonNode value(JsonNode node, SecretName name, Place place, boolean inArray) {
    if (node instanceof ObjectNode object) {
      return object(object, place);
    }
    if (node instanceof ArrayNode array) {
      return array(array, name, place, inArray);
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
  private ArrayNode array(ArrayNode array, SecretName name, Place place, boolean nested) {
    ArrayNode result = array;
    for (int i = 0; i < array.size(); i++) {
      SecretName paired = Pairs.nameOfElement(array, i, nested);
      // One label or data subject must not be able to hide the next.
      SecretName meaning =
          paired == SecretName.ORDINARY || Act.isIdentifiedAt(place) ? name : name.or(paired);
      JsonNode element = value(array.get(i), meaning, place.child(Integer.toString(i)), true);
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
    learn(text, credentials);
    if (name.holdsSecret(text)) {
      learn(text, afterScheme(text));
      credentials.set(0, text.length());
    }
    // Inspected before repeats are masked, or a password could hide personal data from the policy.
    String masked = inspect(text, credentials, place).masked();
    if (pass == Pass.MASK_REPEATS) {
      BitSet repeats = secrets.repeatsIn(text);
      if (!repeats.isEmpty() && !Act.isIdentifiedAt(place)) {
        findings.add(Kind.CREDENTIAL, place);
        credentials.or(repeats);
        masked = Mask.apply(text, credentials);
      }
    }
    return credentials.isEmpty() ? node : TextNode.valueOf(masked);
  }

  /** The token out of "Bearer TOKEN", which is what gets repeated, or else the whole text. */
  private static BitSet afterScheme(String text) {
    var token = new BitSet();
    Matcher scheme = SCHEME.matcher(text);
    token.set(scheme.lookingAt() ? scheme.end() : 0, text.length());
    return token;
  }

  private void learn(String text, BitSet credentials) {
    if (pass == Pass.LEARN_SECRETS) {
      secrets.remember(text, credentials);
    }
  }

  private Inspected inspect(String text, BitSet credentials, Place place) {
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
