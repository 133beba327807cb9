package dev.writ.run.report.row;

import static dev.writ.domain.run.Outcome.ABANDONED;
import static dev.writ.domain.run.Outcome.FAILURE;
import static dev.writ.domain.run.Outcome.SUCCESS;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.writ.domain.json.Json;
import dev.writ.run.report.Script;
import dev.writ.run.report.measure.Ratio;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class GroupsTest {
  @Test
  void aSuccessBearsTheCostOfFailuresButNotOfOpenOrSilentInstances() {
    Row row =
        row(
            Script.any()
                .paid("0.1", "EUR")
                .seal(FAILURE)
                .attempt()
                .paid("0.2", "EUR")
                .seal(SUCCESS),
            Script.any().paid("0", "EUR").seal(SUCCESS),
            Script.any().paid("0.000000000001", "USD").seal(SUCCESS),
            Script.any().seal(ABANDONED, "{'EUR': 0.7}"),
            Script.any().seal(SUCCESS),
            Script.any().paid("100", "EUR"));

    assertThat(row.instances()).isEqualTo(new Row.Instances(6, 1, 4, 0, 0, 1));
    assertThat(json(row.cost().total())).isEqualTo("{'EUR':1,'USD':0.000000000001}");
    assertThat(row.cost().perSuccess().get("EUR")).isEqualByComparingTo("0.333333333333");
    assertThat(row.cost().coverage()).isEqualTo(new Ratio(4, 5, 0));
  }

  @Test
  void unknownIsAnExplicitNullAndAReportedZeroIsZero() {
    Row row = row(Script.of(null, null).event("sandbox", "{'energy_j': 0}").seal(FAILURE));

    assertThat(json(row))
        .startsWith("{'workflow':null,'variant':null,'period_start':null,")
        .contains("'success_rate':{'value':0,'numerator':0,'denominator':1,'unknown':0}")
        .contains("'tool_failure_rate':{'value':null,")
        .contains("'time_to_success_ms':{'count':0,'p50':null,")
        .contains("'cost':{'total':null,'per_success':null,")
        .contains("'energy_j':{'total':0,'per_success':null,")
        .contains("'sandbox_startup':{'total_ms':null,'share':null,");
  }

  @Test
  void periodsAreInUtcAndWeeksStartOnMonday() {
    List<Script> scripts =
        Stream.of("2026-03-02T00:00:00Z", "2026-03-01T23:59:59.999Z", "2026-02-28T12:00:00Z")
            .map(time -> new Script("refund", "plain", Instant.parse(time)))
            .toList();

    assertThat(starts(ReportPeriod.DAY, scripts))
        .containsExactly("2026-02-28", "2026-03-01", "2026-03-02");
    assertThat(starts(ReportPeriod.WEEK, scripts)).containsExactly("2026-02-23", "2026-03-02");
    assertThat(starts(ReportPeriod.MONTH, scripts)).containsExactly("2026-02-01", "2026-03-01");
  }

  @Test
  void tooManyRowsAreRefused() {
    List<Script> scripts =
        IntStream.rangeClosed(0, Groups.MAX_ROWS).mapToObj(n -> Script.of("w" + n, null)).toList();

    assertThat(Script.groups(ReportPeriod.DAY, scripts.subList(1, scripts.size()))).hasSize(1000);
    assertThatThrownBy(() -> Script.groups(ReportPeriod.DAY, scripts))
        .hasMessageContainingAll("more than 1000 rows", "a longer period");
  }

  private static Row row(Script... scripts) {
    return Script.groups(ReportPeriod.ALL, List.of(scripts)).get(0).row();
  }

  private static Stream<String> starts(ReportPeriod period, List<Script> scripts) {
    return Script.groups(period, scripts).stream().map(group -> group.row().periodStart());
  }

  private static String json(Object value) {
    return new String(Json.bytes(value), UTF_8).replace('"', '\'');
  }
}
