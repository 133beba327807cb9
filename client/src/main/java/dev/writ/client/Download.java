package dev.writ.client;

import java.io.IOException;
import java.io.InputStream;
import java.net.http.HttpResponse;
import java.net.http.HttpTimeoutException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Flow;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/** A response body as a stream that holds little in memory and gives up when the sender stalls. */
final class Download extends InputStream implements HttpResponse.BodySubscriber<InputStream> {
  private sealed interface Event {}

  private record Data(List<ByteBuffer> buffers) implements Event {}

  private record Broken(Throwable cause) implements Event {}

  private record End() implements Event {}

  private final Duration patience;
  private final BlockingQueue<Event> events = new LinkedBlockingQueue<>();
  private final CompletableFuture<Flow.Subscription> subscription = new CompletableFuture<>();
  private final Queue<ByteBuffer> unread = new ArrayDeque<>();
  private volatile boolean closed;
  private boolean ended;

  Download(Duration patience) {
    this.patience = patience;
  }

  @Override
  public CompletionStage<InputStream> getBody() {
    return subscription.thenApply(started -> this);
  }

  @Override
  public void onSubscribe(Flow.Subscription started) {
    subscription.complete(started);
    started.request(1);
  }

  @Override
  public void onNext(List<ByteBuffer> buffers) {
    events.add(new Data(buffers));
  }

  @Override
  public void onError(Throwable cause) {
    subscription.completeExceptionally(cause);
    events.add(new Broken(cause));
  }

  @Override
  public void onComplete() {
    events.add(new End());
  }

  @Override
  public int read() throws IOException {
    return fill() ? Byte.toUnsignedInt(unread.element().get()) : -1;
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    Objects.checkFromIndexSize(offset, length, into.length);
    if (length == 0) {
      return 0;
    }
    if (!fill()) {
      return -1;
    }
    int count = Math.min(length, unread.element().remaining());
    unread.element().get(into, offset, count);
    return count;
  }

  @Override
  public void close() {
    closed = true;
    subscription.join().cancel();
  }

  private boolean fill() throws IOException {
    if (closed) {
      throw new IOException("the download is closed");
    }
    while (!ended) {
      unread.removeIf(buffer -> !buffer.hasRemaining());
      if (!unread.isEmpty()) {
        return true;
      }
      Event event = next();
      if (event instanceof Data data) {
        unread.addAll(data.buffers());
        subscription.join().request(1);
      } else if (event instanceof Broken broken) {
        close();
        throw new IOException("the connection broke before the download's end", broken.cause());
      } else {
        ended = true;
      }
    }
    return false;
  }

  private Event next() throws IOException {
    try {
      Event event = events.poll(patience.toMillis(), TimeUnit.MILLISECONDS);
      if (event == null) {
        close();
        throw new HttpTimeoutException("the download stalled for " + patience.toMillis() + " ms");
      }
      return event;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IOException("the download was interrupted", e);
    }
  }
}
