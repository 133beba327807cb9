package dev.writ.client;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Instant;

/** One record of the evidence. What its parts hold depends on its type. */
public final class LogRecord extends Answer {
  LogRecord(Document document) {
    super(document);
  }

  public long index() {
    return document.number("/index");
  }

  /** Its leaf hash, in base64. */
  public String hash() {
    return document.text("/hash");
  }

  public Instant time() {
    return document.time("/header/time");
  }

  /** Such as {@code decision} or {@code key.issued}. Newer servers have more types. */
  public String type() {
    return document.text("/header/type");
  }

  /** The log's leaf, which is never erased. */
  public JsonNode header() {
    return document.at("/header").deepCopy();
  }

  /** What the caller sent; a missing node if the record has no such part, or it was erased. */
  public JsonNode content() {
    return document.at("/body/content/data").deepCopy();
  }

  /** What Writ established; a missing node if the record has no such part, or it was erased. */
  public JsonNode facts() {
    return document.at("/body/facts/data").deepCopy();
  }

  /** Whether any part of its body was erased. */
  public boolean erased() {
    return document.at("/body").valueStream().anyMatch(part -> part.has("erased"));
  }
}
