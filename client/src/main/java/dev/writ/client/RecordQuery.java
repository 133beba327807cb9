package dev.writ.client;

import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;

/** Which records to read: those that match every filter. Each method gives a changed copy. */
public final class RecordQuery {
  private final Map<String, String> parameters;

  private RecordQuery(Map<String, String> parameters) {
    this.parameters = parameters;
  }

  /** Every record, newest first. */
  public static RecordQuery all() {
    return new RecordQuery(Map.of());
  }

  /** At this time or later. */
  public RecordQuery since(Instant time) {
    return with("since", time);
  }

  /** Before this time. */
  public RecordQuery until(Instant time) {
    return with("until", time);
  }

  /** With a greater index than this. */
  public RecordQuery after(long index) {
    return with("after", index);
  }

  /** Of a type, such as {@code decision}. */
  public RecordQuery type(String type) {
    return with("type", type);
  }

  public RecordQuery effect(Effect effect) {
    return with("effect", effect.name().toLowerCase(Locale.ROOT));
  }

  public RecordQuery reason(String code) {
    return with("reason", code);
  }

  public RecordQuery caller(String id) {
    return with("caller", id);
  }

  public RecordQuery subject(String id) {
    return with("subject", id);
  }

  public RecordQuery action(String name) {
    return with("action", name);
  }

  public RecordQuery resource(String id) {
    return with("resource", id);
  }

  public RecordQuery dataSubject(String dataSubject) {
    return with("data_subject", dataSubject);
  }

  public RecordQuery policy(String digest) {
    return with("policy", digest);
  }

  public RecordQuery run(String id) {
    return with("run", id);
  }

  /** In the log's own order. */
  public RecordQuery oldestFirst() {
    return with("order", "asc");
  }

  /** At most this many on a page: 1 to 1,000, and 100 by default. */
  public RecordQuery pageSize(int size) {
    return with("limit", size);
  }

  /** From where {@link RecordPage#nextCursor()} of the same query left off. */
  public RecordQuery cursor(String cursor) {
    return with("cursor", cursor);
  }

  String queryString() {
    StringJoiner query = new StringJoiner("&", "?", "").setEmptyValue("");
    parameters.forEach((name, value) -> query.add(name + "=" + Transport.encode(value)));
    return query.toString();
  }

  private RecordQuery with(String name, Object value) {
    Map<String, String> changed = new LinkedHashMap<>(parameters);
    changed.put(name, value.toString());
    return new RecordQuery(changed);
  }
}
