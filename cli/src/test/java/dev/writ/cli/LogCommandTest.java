package dev.writ.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpHandler;
import dev.writ.cli.StandIn.Run;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LogCommandTest {
  private static final int LONGEST_PAGE = 7;

  @AutoClose private final StandIn server = new StandIn();
  @TempDir Path folder;

  private static String record(long index) {
    return "{\"index\":" + index + ", \"body\":{\"n\":1e2}}";
  }

  private static String lines(LongStream indexes) {
    return indexes.mapToObj(index -> record(index) + "\n").collect(Collectors.joining());
  }

  /** Pages through a log of this size, as the API describes. */
  private static HttpHandler logOf(long size) {
    return exchange -> {
      Map<String, String> query = new HashMap<>();
      for (String pair : exchange.getRequestURI().getQuery().split("&", -1)) {
        query.put(pair.substring(0, pair.indexOf('=')), pair.substring(pair.indexOf('=') + 1));
      }
      List<Long> matches =
          LongStream.range(Long.parseLong(query.getOrDefault("after", "-1")) + 1, size)
              .boxed()
              .sorted(
                  query.containsKey("order")
                      ? Comparator.naturalOrder()
                      : Comparator.reverseOrder())
              .toList();
      int from = Integer.parseInt(query.getOrDefault("cursor", "0"));
      int to =
          Math.min(
              matches.size(), from + Math.min(LONGEST_PAGE, Integer.parseInt(query.get("limit"))));
      String page =
          "{\"records\":%s,\"next_cursor\":%s,\"log_size\":%d}"
              .formatted(
                  matches.subList(from, to).stream().map(LogCommandTest::record).toList(),
                  to < matches.size() ? "\"" + to + "\"" : "null",
                  size);
      StandIn.send(exchange, 200, page.getBytes(UTF_8));
    };
  }

  @Test
  void listsTheNewestRecordsInOrderAndExactly() {
    server.answer(logOf(30));

    Run byDefault = server.writ("log --json");

    assertThat(byDefault.out()).isEqualTo(lines(LongStream.range(10, 30)));
    assertThat(byDefault.err()).contains("newest 20");
    assertThat(server.writ("log --json -n 2"))
        .isEqualTo(new Run(0, lines(LongStream.of(28, 29)), ""));
    assertThat(server.writ("log --json -n 2 -r").out()).isEqualTo(lines(LongStream.of(29, 28)));
    assertThat(server.writ("log --json --all").out()).isEqualTo(lines(LongStream.range(0, 30)));
    assertThat(server.writ("log --json --after 3").out()).isEqualTo(lines(LongStream.range(4, 30)));
  }

  @ParameterizedTest
  @CsvSource({
    "30m, 2026-03-10T11:30:00Z",
    "2d, 2026-03-08T12:00:00Z",
    "2026-03-01, 2026-03-01T00:00:00Z",
    "2026-03-01 09:30, 2026-03-01T09:30:00Z",
    "2026-03-01T09:30:00+01:00, 2026-03-01T08:30:00Z"
  })
  void sinceTakesLengthsDatesAndTimes(String typed, String meant) {
    server.answer(logOf(0));

    assertThat(server.writ("log --effect DENY --data-subject d --since", typed).err())
        .isEqualTo("No record matches.\n");
    assertThat(URLDecoder.decode(server.last().line(), UTF_8))
        .contains("since=" + meant + "&effect=deny&data_subject=d");
  }

  @Test
  void anAmbiguousDateIsRefused() {
    assertThat(server.writ("log --since 01/02/2026").err()).contains("--since takes 30m");
  }

  @Test
  void eachRecordIsOneLineWhateverItHolds() {
    server.answer(
        200,
        """
        {"log_size":10,"records":[
         {"index":7,"header":{"time":"2026-03-01T09:00:00.5Z","type":"decision","kept":{"effect":"deny"}},
          "body":{"content":{"data":{"subject":{"id":"bot\\n"},"action":{"name":"pay"},
                                     "resource":{"type":"order","id":"A"}}},
                  "facts":{"data":{"writ":{"caller":{"id":"rt"},"run":{"id":"r"}},
                                   "decision":{"reasons":[{"code":"c"}]}}}}},
         {"index":8,"header":{"time":"2026-03-01T09:00:01Z","type":"decision","kept":{"effect":"allow"}},
          "body":{"content":{"erased":9},"facts":{"erased":9}}},
         {"index":9,"header":{"time":"2026-03-01T09:00:02Z","type":"novel"},
          "body":{"content":{"data":{"a":1}}}}]}
        """);

    assertThat(server.writ("log --all").out().lines())
        .containsExactly(
            "    7  2026-03-01T09:00:00Z  deny               bot\\n pay order:A  c, run r, by rt",
            "    8  2026-03-01T09:00:01Z  allow              (erased)",
            "    9  2026-03-01T09:00:02Z  novel              {\"a\":1}");
  }

  @Test
  void stopsPagingWhenThePipeCloses() {
    server.answer(logOf(1000));

    assertThat(server.writ(StandIn.failing("Broken pipe"), "log --json --all"))
        .isEqualTo(new Run(0, "", ""));
    assertThat(server.requests).hasSize(1);
  }

  @Test
  void followingSurvivesARestartOnAnotherPort() throws IOException {
    server.environment.remove("WRIT_URL");
    Path url = Files.writeString(folder.resolve("url"), server.url());
    try (StandIn restarted = new StandIn()) {
      server.answer(
          first -> {
            Files.writeString(url, restarted.url());
            server.answer(503, "{}");
            logOf(2).handle(first);
          });
      restarted.answer(
          first -> {
            restarted.answer(401, "{\"detail\":\"revoked\"}");
            logOf(4).handle(first);
          });

      Run run = server.writ("log --json --all --follow --data", folder);

      assertThat(run.out()).startsWith(lines(LongStream.range(0, 4)) + "{\"error\"");
      assertThat(run.err()).containsSubsequence("is away", "is back");
      assertThat(run.status()).isEqualTo(2);
    }
  }
}
