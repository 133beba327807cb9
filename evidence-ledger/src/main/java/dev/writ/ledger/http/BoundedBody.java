package dev.writ.ledger.http;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import dev.writ.domain.limit.Limits;
import dev.writ.domain.problem.Problem;
import dev.writ.domain.problem.ProblemCode;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpServerRequest;
import jakarta.ws.rs.core.HttpHeaders;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.function.LongConsumer;

/**
 * Collects a request's body on the event loop, holding no thread. It refuses as soon as the body is
 * known to be too large, which for a declared length is before the first byte.
 */
public final class BoundedBody {
  private static final Duration PATIENCE = Duration.ofSeconds(30);

  private final long limit;
  private final String setting;
  private final LongConsumer claim;
  private final CompletableFuture<byte[]> result = new CompletableFuture<>();
  private Buffer received = Buffer.buffer();

  private BoundedBody(long limit, String setting, LongConsumer claim) {
    this.limit = limit;
    this.setting = setting;
    this.claim = claim;
  }

  /**
   * Tells {@code claim} the size as it grows, which may refuse it. {@code setting} names the limit.
   */
  public static CompletableFuture<byte[]> read(
      HttpServerRequest request, long limit, String setting, LongConsumer claim) {
    BoundedBody body = new BoundedBody(limit, setting, claim);
    String declared = request.getHeader(HttpHeaders.CONTENT_LENGTH);
    if (declared != null && Long.parseLong(declared) > limit) {
      return failedFuture(body.tooLarge());
    }
    if (request.isEnded()) {
      return completedFuture(new byte[0]);
    }
    Vertx vertx = Vertx.currentContext().owner();
    long timer = vertx.setTimer(PATIENCE.toMillis(), unused -> body.fail(tooSlow()));
    request
        .handler(body::add)
        .exceptionHandler(
            cause -> body.fail(ProblemCode.MALFORMED.because("the body broke off", cause)))
        .endHandler(unused -> body.end());
    if ("100-continue".equalsIgnoreCase(request.getHeader("Expect"))) {
      request.response().writeContinue();
    }
    request.resume();
    return body.result.whenComplete((bytes, failure) -> vertx.cancelTimer(timer));
  }

  private void add(Buffer chunk) {
    if (result.isDone()) {
      return;
    }
    long size = (long) received.length() + chunk.length();
    try {
      if (size > limit) {
        throw tooLarge();
      }
      claim.accept(size);
      received.appendBuffer(chunk);
    } catch (Problem refusal) {
      fail(refusal);
    }
  }

  private void end() {
    result.complete(take().getBytes());
  }

  private void fail(Problem problem) {
    take();
    result.completeExceptionally(problem);
  }

  /** The request keeps this object for as long as it lives, so the buffer must not stay in it. */
  private Buffer take() {
    Buffer taken = received;
    received = Buffer.buffer(0);
    return taken;
  }

  private Problem tooLarge() {
    return ProblemCode.TOO_LARGE.because(
        "the body is larger than " + Limits.size(limit) + " (" + setting + ")");
  }

  private static Problem tooSlow() {
    return ProblemCode.TOO_SLOW.because(
        "the body did not arrive within " + PATIENCE.toSeconds() + " s");
  }
}
