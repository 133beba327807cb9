package dev.writ.client;

import com.fasterxml.jackson.databind.JsonNode;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What policy sees of a run: the history that it shares with the rest of its family. */
public final class RunFacts {
  private final Document document;

  /** From a run's whole entry. */
  RunFacts(Document document) {
    this.document = document;
  }

  public Optional<String> riskClass() {
    return document.findText("/facts/risk_class");
  }

  public List<String> labels() {
    return document.list("/facts/labels", JsonNode::asText);
  }

  /** The sums that the policy keeps, by name. */
  public Map<String, BigDecimal> totals() {
    return document.map("/facts/totals", document::decimal);
  }

  /** How often each action was allowed. */
  public Map<String, Long> counts() {
    return document.map("/facts/counts", document::number);
  }

  /** How often each action was reported to have failed. */
  public Map<String, Long> failures() {
    return document.map("/facts/failures", document::number);
  }

  /** How often the policy has denied. */
  public long denials() {
    return document.number("/facts/denials");
  }

  /** What is settled. */
  public Usage spent() {
    return Usage.read(document, "/facts");
  }

  /** What is set aside for actions that have no result yet. */
  public Usage reserved() {
    return Usage.read(document, "/facts/reserved");
  }

  public Budget budget() {
    return Budget.read(document, "/facts/budget");
  }

  @Override
  public String toString() {
    return document.at("/facts").toString();
  }
}
