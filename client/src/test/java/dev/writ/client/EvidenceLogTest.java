package dev.writ.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class EvidenceLogTest {
  @AutoClose private final LoopbackServer server = new LoopbackServer();

  @Test
  void eachRecordKeepsItsExactText() {
    String odd =
        """
        {"index":7,"body":{"content":{"data":{"n":1e2, "\\ud800":"\\u0000}]😀","pad":"%s"}}}}\
        """
            .formatted("x".repeat(100_000));
    String erased = "{\"index\":8,\"body\":{\"content\":{\"erased\":9}}}";
    server.answer(200, "{\"novel\":{\"records\":[]},\"records\":[ " + odd + " ,\n" + erased + "]}");

    List<LogRecord> records = server.client().log().records(RecordQuery.all()).records();

    assertThat(records).extracting(LogRecord::json).containsExactly(odd, erased);
    assertThat(records).extracting(LogRecord::erased).containsExactly(false, true);
    assertThat(records.get(0).content().get("\ud800").textValue()).isEqualTo("\0}]😀");
  }

  @Test
  void theNextPageKeepsTheFilters() {
    server.answer(200, "{\"records\":[],\"next_cursor\":\"c\",\"log_size\":5}");
    server.answer(200, "{\"records\":[],\"next_cursor\":null,\"log_size\":5}");
    EvidenceLog log = server.client().log();

    RecordPage first = log.records(RecordQuery.all().run("a+b &é").effect(Effect.DENY));
    RecordPage second = log.records(first.next().orElseThrow());

    assertThat(server.last().line())
        .isEqualTo("GET /v1/records?run=a%2Bb%20%26%C3%A9&effect=deny&cursor=c");
    assertThat(second.next()).isEmpty();
  }

  @Test
  void streamsAnExport() throws IOException {
    String zip = "0123456789".repeat(100_000);
    server.answer(200, zip, "X-Writ-Records", "12");

    try (Export export = server.client().log().export(ExportScope.run("r-1"))) {
      assertThat(export.records()).hasValue(12);
      assertThat(export.zip()).hasContent(zip);
    }
    assertThat(server.last().body()).isEqualTo("{\"run_id\":\"r-1\"}");
  }

  @Test
  void aRefusedExportIsAProblem() {
    server.answer(403, "{\"code\":\"auth.forbidden\",\"detail\":\"needs auditor\"}");

    assertThatThrownBy(() -> server.client().log().export(ExportScope.wholeLog()))
        .isInstanceOf(ProblemException.class)
        .hasMessage("needs auditor (auth.forbidden)");
  }
}
