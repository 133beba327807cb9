package dev.writ.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import dev.writ.cli.shell.Shell;
import dev.writ.cli.shell.Terminal;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;

/** A loopback HTTP server in Writ's place, and a way to run commands against it in this process. */
final class StandIn implements AutoCloseable {
  static final String API_KEY = "writ_0123456789abcdef_" + "s".repeat(43);
  static final Instant NOW = Instant.parse("2026-03-10T12:00:00Z");

  record Request(String line, Headers headers, ByteBuffer body) {
    String text() {
      return UTF_8.decode(body.duplicate()).toString();
    }
  }

  record Run(int status, String out, String err) {}

  final List<Request> requests = new CopyOnWriteArrayList<>();
  final Map<String, String> environment = new HashMap<>();
  byte[] stdin = new byte[0];
  boolean terminal;
  Path home = Path.of("/opt/writ");

  private final HttpServer server;
  private volatile HttpHandler handler = HttpExchange::close;

  StandIn() {
    try {
      server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    server.createContext(
        "/",
        exchange -> {
          requests.add(
              new Request(
                  exchange.getRequestMethod() + " " + exchange.getRequestURI(),
                  exchange.getRequestHeaders(),
                  ByteBuffer.wrap(exchange.getRequestBody().readAllBytes())));
          handler.handle(exchange);
        });
    server.start();
    environment.putAll(Map.of("WRIT_URL", url(), "WRIT_API_KEY", API_KEY, "HOME", "/nonexistent"));
  }

  String url() {
    return "http://127.0.0.1:" + server.getAddress().getPort();
  }

  void answer(HttpHandler next) {
    handler = next;
  }

  void answer(int status, String body) {
    answer(exchange -> send(exchange, status, body.getBytes(UTF_8)));
  }

  /** Answers the next requests with these bodies, in which an apostrophe stands for a quote. */
  void answerInTurn(String... bodies) {
    Queue<String> left = new ConcurrentLinkedQueue<>(List.of(bodies));
    answer(exchange -> send(exchange, 200, left.remove().replace('\'', '"').getBytes(UTF_8)));
  }

  static void send(HttpExchange exchange, int status, byte[] body) throws IOException {
    exchange.sendResponseHeaders(status, body.length);
    exchange.getResponseBody().write(body);
    exchange.close();
  }

  Request last() {
    return requests.get(requests.size() - 1);
  }

  /** Runs the words of {@code command}, followed by {@code more}, each as one argument. */
  Run writ(String command, Object... more) {
    return writ(new ByteArrayOutputStream(), command, more);
  }

  Run writ(OutputStream out, String command, Object... more) {
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    Shell shell =
        new Shell(
            environment,
            new ByteArrayInputStream(stdin),
            new Terminal(out, err, terminal, terminal),
            Clock.fixed(NOW, ZoneOffset.UTC),
            home);
    String[] args =
        Stream.concat(Stream.of(command.split(" ", -1)), Stream.of(more).map(Object::toString))
            .toArray(String[]::new);
    int status = Cli.run(shell, args);
    String printed = out instanceof ByteArrayOutputStream bytes ? bytes.toString(UTF_8) : "";
    return new Run(status, printed, err.toString(UTF_8));
  }

  static OutputStream failing(String message) {
    return new OutputStream() {
      @Override
      public void write(int b) throws IOException {
        throw new IOException(message);
      }

      @Override
      public void write(byte[] bytes, int offset, int length) throws IOException {
        write(0);
      }
    };
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
