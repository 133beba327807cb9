package dev.writ.run.report.comparison;

import dev.writ.run.report.measure.Ratio;
import dev.writ.run.report.measure.Sample;

/**
 * B less A, for two independent samples. The samples of cost are in one currency, and not empty.
 */
final class Differences {
  /** Fewer costs than this say next to nothing about their spread. */
  private static final int MIN_COSTS = 5;

  private static final String TOO_FEW =
      "An interval needs " + MIN_COSTS + " finished instances of known cost from each variant.";

  private Differences() {}

  static Estimate inSuccessRate(Ratio a, Ratio b) {
    if (a.denominator() == 0 || b.denominator() == 0) {
      return Estimate.unknown(lacking(a.denominator(), b.denominator(), "finished instance"));
    }
    return Estimate.of(
        Interval.ofRate(b.numerator(), b.denominator())
            .minus(Interval.ofRate(a.numerator(), a.denominator()), 0));
  }

  static Estimate inCostPerSuccess(Sample a, Sample b) {
    if (a.successes() == 0 || b.successes() == 0) {
      return Estimate.unknown(lacking(a.successes(), b.successes(), "success of known cost"));
    }
    if (Math.min(a.size(), b.size()) < MIN_COSTS) {
      return Estimate.unbounded(b.mean() / rate(b).value() - a.mean() / rate(a).value(), TOO_FEW);
    }
    return Estimate.of(costPerSuccess(b).minus(costPerSuccess(a), 0));
  }

  static Estimate extraCostPerExtraSuccess(Sample a, Sample b) {
    Interval gain = rate(b).minus(rate(a), 0);
    if (gain.value() <= 0) {
      return Estimate.unknown("B has no extra successes among the instances of known cost.");
    }
    double value = (b.mean() - a.mean()) / gain.value();
    if (Math.min(a.size(), b.size()) < MIN_COSTS) {
      return Estimate.unbounded(value, TOO_FEW);
    }
    if (gain.holdsZero()) {
      return Estimate.unbounded(
          value, "B's extra successes may be chance, so their price has no bound.");
    }
    Interval extra = Interval.ofMean(b).minus(Interval.ofMean(a), 0);
    double spreads =
        Math.hypot(Interval.ofMean(a).spread(), Interval.ofMean(b).spread())
            * Math.hypot(rate(a).spread(), rate(b).spread());
    double correlation = spreads == 0 ? 0 : (covariance(a) + covariance(b)) / spreads;
    return Estimate.of(extra.over(gain, correlation));
  }

  /** Names the variants whose count of something is zero. */
  static String lacking(long a, long b, String what) {
    return (a == b ? "Neither variant has a " : a == 0 ? "A has no " : "B has no ") + what + ".";
  }

  private static Interval costPerSuccess(Sample sample) {
    return Interval.ofMean(sample).over(rate(sample), sample.correlation());
  }

  private static Interval rate(Sample sample) {
    return Interval.ofRate(sample.successes(), sample.size());
  }

  /** Of the mean cost and the success rate, in the units of their spreads. */
  private static double covariance(Sample sample) {
    return sample.correlation() * Interval.ofMean(sample).spread() * rate(sample).spread();
  }
}
