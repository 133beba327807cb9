package dev.writ.client;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;

/** What became of a reported event. */
public final class RecordedEvent extends Answer {
  RecordedEvent(Document document) {
    super(document);
  }

  public String id() {
    return document.text("/id");
  }

  public Receipt evidence() {
    return Receipt.read(document, "/evidence");
  }

  /** Why it is suspect, if it is, such as {@code clock_skew} or {@code no_decision}. */
  public List<String> flags() {
    return document.list("/flags", JsonNode::asText);
  }

  /** Whether it had been recorded before. */
  public boolean replayed() {
    return document.at("/replayed").booleanValue();
  }
}
