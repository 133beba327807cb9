package dev.writ.client;

import java.net.http.HttpResponse;
import java.util.List;

/** The stop button. Imposing and lifting need the role {@code policy-author}. */
public final class Halts {
  private static final String PATH = "/v1/halts";

  private final Transport transport;

  Halts(Transport transport) {
    this.transport = transport;
  }

  /** Once this returns, no server allows anything in the scope. It is safe to repeat. */
  public Imposition impose(HaltScope scope, String reason) {
    byte[] body = scope.members.with("reason", reason).json();
    HttpResponse<String> answer = transport.send(transport.post(PATH, Transport.JSON, body));
    return new Imposition(new HaltEntry(Document.parse(answer.body())), answer.statusCode() == 201);
  }

  /** Lifts one halt. Others that cover the same checks stay in force. */
  public HaltEntry lift(String haltId, String reason) {
    byte[] body = Members.NONE.with("reason", reason).json();
    return new HaltEntry(
        transport.document(transport.post(path(haltId) + "/lift", Transport.JSON, body)));
  }

  /** The halts in force. */
  public List<HaltEntry> list() {
    return transport.document(transport.request(PATH)).documents("halts", HaltEntry::new);
  }

  /** One halt, with its open actions. */
  public HaltEntry get(String haltId) {
    return new HaltEntry(transport.document(transport.request(path(haltId))));
  }

  private static String path(String haltId) {
    return PATH + Transport.segment(haltId, "a halt's id");
  }
}
