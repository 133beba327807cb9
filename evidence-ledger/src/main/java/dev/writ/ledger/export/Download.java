package dev.writ.ledger.export;

import dev.writ.ledger.admission.Slots;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpVersion;
import io.vertx.core.net.impl.ConnectionBase;
import jakarta.ws.rs.core.StreamingOutput;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;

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
            download.end();
            drop(request);
          }
        });
    return download;
  }

  @Override
  public void write(OutputStream out) throws IOException {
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

  private void end() {
    ended = true;
    slot.close();
  }

  /** Vert.x closes a connection only after flushing it, which this peer will never allow. */
  @SuppressWarnings("FutureReturnValueIgnored") // the blocked writer learns of the close
  private static void drop(HttpServerRequest request) {
    if (request.version() == HttpVersion.HTTP_2) {
      request.response().reset();
    } else {
      ((ConnectionBase) request.connection()).channelHandlerContext().close();
    }
  }
}
