package dev.writ.ledger.export;

import dev.writ.ledger.admission.Slots;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.net.impl.ConnectionBase;
import jakarta.ws.rs.core.StreamingOutput;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * A response that holds a slot until it has been sent, has failed, or has stopped moving. The watch
 * starts before the first byte, so the slot comes back even if the body is never asked for.
 */
final class Download implements StreamingOutput {
  private static final int LOOKS = 10;

  private final StreamingOutput body;
  private final Slots.Slot slot;
  private volatile long movedNanos = System.nanoTime();
  private volatile boolean ended;
  private @Nullable Thread writer;

  private Download(StreamingOutput body, Slots.Slot slot) {
    this.body = body;
    this.slot = slot;
  }

  static Download watched(
      StreamingOutput body,
      Slots.Slot slot,
      Duration patience,
      Vertx vertx,
      HttpServerRequest request) {
    Download download = new Download(body, slot);
    vertx.setPeriodic(
        patience.toMillis() / LOOKS,
        timer -> {
          if (download.ended) {
            vertx.cancelTimer(timer);
          } else if (System.nanoTime() - download.movedNanos > patience.toNanos()) {
            vertx.cancelTimer(timer);
            drop(request);
            vertx.setTimer(patience.toMillis() / LOOKS, unused -> download.abandon());
          }
        });
    return download;
  }

  @Override
  public void write(OutputStream out) throws IOException {
    begin();
    try {
      body.write(
          new FilterOutputStream(out) {
            @Override
            public void write(byte[] bytes, int offset, int length) throws IOException {
              out.write(bytes, offset, length);
              movedNanos = System.nanoTime();
            }
          });
    } finally {
      end();
    }
  }

  private synchronized void begin() throws IOException {
    if (ended) {
      throw new IOException("the download was dropped before it began");
    }
    writer = Thread.currentThread();
  }

  private synchronized void end() {
    if (ended) {
      // The interrupt from abandon() must not follow the thread back into its pool.
      Thread.interrupted();
    }
    writer = null;
    ended = true;
    slot.close();
  }

  /** For a writer that never began, or that the close did not wake, as over HTTP/2. */
  private synchronized void abandon() {
    ended = true;
    if (writer == null) {
      slot.close();
    } else {
      writer.interrupt();
    }
  }

  /** Vert.x closes a connection only after flushing it, which this peer will never allow. */
  @SuppressWarnings("FutureReturnValueIgnored") // nothing waits for the close
  private static void drop(HttpServerRequest request) {
    ((ConnectionBase) request.connection()).channelHandlerContext().close();
  }
}
