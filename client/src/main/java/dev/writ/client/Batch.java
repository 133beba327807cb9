package dev.writ.client;

import com.fasterxml.jackson.databind.util.RawValue;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Several checks in one request. Each gets its own record; those of one run go in order. */
public final class Batch {
  /** When the server stops evaluating. */
  public enum Semantic {
    EXECUTE_ALL,
    DENY_ON_FIRST_DENY,
    PERMIT_ON_FIRST_PERMIT
  }

  private final byte[] body;
  private final @Nullable String idempotencyKey;

  private Batch(byte[] body, @Nullable String idempotencyKey) {
    this.body = body;
    this.idempotencyKey = idempotencyKey;
  }

  /** A batch in which every check is evaluated. */
  public static Batch of(List<Check> checks) {
    return of(checks, Semantic.EXECUTE_ALL);
  }

  /** A batch that may end early. */
  public static Batch of(List<Check> checks, Semantic semantic) {
    if (checks.isEmpty()) {
      throw new IllegalArgumentException("a batch needs at least one check");
    }
    if (checks.stream().anyMatch(check -> check.idempotencyKey() != null)) {
      throw new IllegalArgumentException(
          "a check in a batch cannot have its own idempotency key; give the batch one");
    }
    Map<String, Object> batch = new LinkedHashMap<>();
    batch.put("evaluations", checks.stream().map(check -> new RawValue(check.json())).toList());
    batch.put("options", Map.of("evaluations_semantic", semantic.name().toLowerCase(Locale.ROOT)));
    return new Batch(JsonTrees.write(batch), null);
  }

  /** A batch that is already UTF-8 JSON. It is sent byte for byte, and the server judges it. */
  public static Batch fromJson(byte[] json) {
    return new Batch(json.clone(), null);
  }

  /** This batch with a key that makes it {@linkplain Check#withIdempotencyKey safe to repeat}. */
  public Batch withIdempotencyKey(String key) {
    return new Batch(body, Check.validIdempotencyKey(key));
  }

  byte[] body() {
    return body;
  }

  @Nullable String idempotencyKey() {
    return idempotencyKey;
  }
}
