package dev.writ.run.report.comparison;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.writ.run.report.measure.Ratio;
import dev.writ.run.report.measure.Sample;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DifferencesTest {
  private static final int TRIALS = 2000;

  /** Costs are log-normal, and a failure costs twice what a success does. */
  private record Variant(double rate, double price) {
    static final double SIGMA = 0.5;

    Sample draw(int size, Random random) {
      Sample sample = new Sample();
      for (int i = 0; i < size; i++) {
        boolean success = random.nextDouble() < rate;
        double luck = Math.exp(SIGMA * random.nextGaussian() - SIGMA * SIGMA / 2);
        sample.add(price * luck * (success ? 1 : 2), success);
      }
      return sample;
    }

    double meanCost() {
      return price * (2 - rate);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "56, 70, 48, 80, 0.0524, 0.3339",
    "9, 10, 3, 10, 0.1705, 0.8090",
    "0, 10, 0, 20, -0.1611, 0.2775",
    "10, 10, 0, 10, 0.6075, 1"
  })
  void successRatesDifferByNewcombesInterval(
      int winsOfB, int b, int winsOfA, int a, double low, double high) {
    Estimate difference =
        Differences.inSuccessRate(new Ratio(winsOfA, a, 0), new Ratio(winsOfB, b, 0));

    assertThat(difference.low().doubleValue()).isCloseTo(low, within(0.0001));
    assertThat(difference.high().doubleValue()).isCloseTo(high, within(0.0001));
  }

  @ParameterizedTest
  @CsvSource({"4, 2.776", "9, 2.262", "30, 2.042", "100000, 1.960"})
  void studentsPercentileIsTheTablesOwn(int freedom, double percentile) {
    assertThat(Interval.t(freedom)).isCloseTo(percentile, within(0.001));
  }

  @Test
  void aFixedPriceOverARateHasTheRatesLimitsTurnedOver() {
    Interval rate = Interval.ofRate(3, 10);

    Interval each = new Interval(2, 2, 2).over(rate, 0);

    assertThat(each.low()).isCloseTo(2 / rate.high(), within(1e-9));
    assertThat(each.high()).isCloseTo(2 / rate.low(), within(1e-9));
  }

  @ParameterizedTest
  @CsvSource({"5, 0.5, 0.9", "10, 0.3, 0.9", "10, 0.95, 0.95", "30, 0.5, 0.8", "300, 0.5, 0.8"})
  void theIntervalOfCostPerSuccessHoldsTheTruthAsOftenAsItSays(int size, double ofA, double ofB) {
    Variant a = new Variant(ofA, 1);
    Variant b = new Variant(ofB, 3);
    Random random = new Random(size);
    Ratio held = Ratio.NONE;
    for (int i = 0; i < TRIALS; i++) {
      Estimate estimate = Differences.inCostPerSuccess(a.draw(size, random), b.draw(size, random));
      held = held.plus(holds(estimate, b.meanCost() / ofB - a.meanCost() / ofA));
    }

    assertThat(held.value().doubleValue()).isBetween(0.93, size < 100 ? 0.995 : 0.965);
  }

  @ParameterizedTest
  @CsvSource({"15, 0.2, 0.9, 3", "50, 0.4, 0.8, 3", "300, 0.5, 0.8, 3", "300, 0.5, 0.8, 0.5"})
  void theIntervalOfExtraCostHoldsTheTruthAsOftenAsItSays(
      int size, double ofA, double ofB, double price) {
    Variant a = new Variant(ofA, 1);
    Variant b = new Variant(ofB, price);
    Random random = new Random(size);
    Ratio held = Ratio.NONE;
    for (int i = 0; i < TRIALS; i++) {
      Estimate estimate =
          Differences.extraCostPerExtraSuccess(a.draw(size, random), b.draw(size, random));
      held = held.plus(holds(estimate, (b.meanCost() - a.meanCost()) / (ofB - ofA)));
    }

    assertThat(held.value().doubleValue()).isBetween(0.93, size < 100 ? 0.995 : 0.965);
  }

  private static Ratio holds(Estimate estimate, double truth) {
    return estimate.low() == null
        ? Ratio.UNKNOWN
        : Ratio.of(estimate.low().doubleValue() <= truth && truth <= estimate.high().doubleValue());
  }
}
