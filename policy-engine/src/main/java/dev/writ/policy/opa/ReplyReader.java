package dev.writ.policy.opa;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.io.ByteArrayOutputStream;
import java.net.http.HttpResponse.BodyHandler;
import java.net.http.HttpResponse.BodySubscriber;
import java.net.http.HttpResponse.ResponseInfo;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Flow;
import org.jspecify.annotations.Nullable;

/** Reads one reply within a size and a time. A request's own time-out ends at the headers. */
final class ReplyReader implements BodyHandler<Reply>, BodySubscriber<Reply> {
  private final long deadlineNanos;
  private final ByteArrayOutputStream body = new ByteArrayOutputStream();
  private final CompletableFuture<Reply> reply = new CompletableFuture<>();
  private int status;
  private Flow.@Nullable Subscription subscription;

  ReplyReader(Duration limit) {
    this.deadlineNanos = System.nanoTime() + limit.toNanos();
  }

  @Override
  public BodySubscriber<Reply> apply(ResponseInfo response) {
    status = response.statusCode();
    return this;
  }

  @Override
  public CompletionStage<Reply> getBody() {
    return reply;
  }

  @Override
  @SuppressWarnings("FutureReturnValueIgnored") // orTimeout returns its receiver
  public void onSubscribe(Flow.Subscription subscription) {
    this.subscription = subscription;
    subscription.request(Long.MAX_VALUE);
    reply.orTimeout(deadlineNanos - System.nanoTime(), NANOSECONDS);
  }

  @Override
  public void onNext(List<ByteBuffer> buffers) {
    for (ByteBuffer buffer : buffers) {
      if (body.size() + buffer.remaining() > Reply.MAX_BYTES) {
        reply.complete(new Reply(status, Optional.empty()));
        if (subscription != null) {
          subscription.cancel();
        }
        return;
      }
      byte[] bytes = new byte[buffer.remaining()];
      buffer.get(bytes);
      body.writeBytes(bytes);
    }
  }

  @Override
  public void onError(Throwable error) {
    reply.completeExceptionally(error);
  }

  @Override
  public void onComplete() {
    reply.complete(new Reply(status, Optional.of(body.toByteArray())));
  }
}
