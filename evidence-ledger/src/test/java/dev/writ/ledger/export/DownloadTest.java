package dev.writ.ledger.export;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.writ.ledger.admission.Slots;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpServer;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class DownloadTest {
  @Test
  void aReaderThatStopsIsDroppedWithDataUnsentAndFreesItsSlot() throws Exception {
    Slots slots = new Slots("exports", 1, 1);
    CompletableFuture<Boolean> dropped = new CompletableFuture<>();
    CompletableFuture<Download> download = new CompletableFuture<>();
    InetAddress loopback = InetAddress.getLoopbackAddress();
    Vertx vertx = Vertx.vertx();
    try {
      HttpServer server =
          vertx
              .createHttpServer()
              .requestHandler(
                  request -> {
                    download.complete(
                        Download.watched(
                            DownloadTest::waitForRoom,
                            slots.take("a"),
                            Duration.ofSeconds(1),
                            vertx,
                            request));
                    request.connection().closeHandler(unused -> dropped.complete(true));
                    request.response().setChunked(true).write(Buffer.buffer(new byte[32 << 20]));
                  })
              .listen(0, loopback.getHostAddress())
              .toCompletionStage()
              .toCompletableFuture()
              .get(30, SECONDS);

      try (Socket reader = new Socket(loopback, server.actualPort())) {
        reader.getOutputStream().write("GET / HTTP/1.1\r\nHost: writ\r\n\r\n".getBytes(US_ASCII));

        assertThatThrownBy(() -> download.get(30, SECONDS).write(OutputStream.nullOutputStream()))
            .isInstanceOf(IOException.class);
        assertThat(dropped.get(30, SECONDS)).isTrue();
        slots.take("a").close();
      }
    } finally {
      vertx.close();
    }
  }

  private static void waitForRoom(OutputStream unused) throws IOException {
    try {
      Thread.sleep(Duration.ofSeconds(30).toMillis());
    } catch (InterruptedException e) {
      throw new IOException(e);
    }
  }
}
