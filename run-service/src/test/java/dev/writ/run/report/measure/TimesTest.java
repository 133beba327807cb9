package dev.writ.run.report.measure;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Map;
import java.util.Random;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TimesTest {
  private final Times times = new Times();

  @Test
  void noTimesAreUnknownAndAZeroIsZero() {
    assertThat(times.totalMs()).isNull();
    assertThat(times.distribution()).isEqualTo(Distribution.EMPTY);

    times.add(0);

    assertThat(times.totalMs()).isZero();
    assertThat(times.distribution().p99()).isZero();
  }

  @Test
  void fewTimesGiveTheirNearestRanks() {
    LongStream.rangeClosed(1, 20).forEach(n -> times.add((21 - n) * 1001));

    Distribution d = times.distribution();

    assertThat(Stream.of(d.p50(), d.p90(), d.p95(), d.p99(), d.max()).map(BigDecimal::toString))
        .containsExactly("10.01", "18.018", "19.019", "20.02", "20.02");
    assertThat(d.count()).isEqualTo(20);
  }

  @ParameterizedTest
  @ValueSource(ints = {Times.MAX_EXACT, Times.MAX_EXACT + 1, 1000, 50_000})
  void manyTimesAreAtMostOnePercentTooHigh(int count) {
    long[] micros =
        new Random(count).doubles(count, 0, 29).mapToLong(e -> (long) Math.exp(e)).toArray();
    Arrays.stream(micros).forEach(times::add);
    Arrays.sort(micros);

    Distribution d = times.distribution();

    assertThat(d.exact()).isEqualTo(count <= Times.MAX_EXACT);
    assertThat(d.max()).isEqualByComparingTo(Decimals.millis(micros[count - 1]));
    assertThat(times.totalMs()).isEqualByComparingTo(Decimals.millis(Arrays.stream(micros).sum()));
    Map.of(50, d.p50(), 90, d.p90(), 95, d.p95(), 99, d.p99())
        .forEach(
            (percent, given) -> {
              long real = micros[(int) Math.ceil(percent * count / 100.0) - 1];
              long most = d.exact() ? real : real + real / 100;
              assertThat(given).isBetween(Decimals.millis(real), Decimals.millis(most));
            });
  }
}
