package dev.writ.run.report.comparison;

import dev.writ.run.report.measure.Sample;
import java.util.function.DoublePredicate;

/**
 * An estimate with its 95% confidence limits.
 *
 * <p>Intervals combine by MOVER, which takes an estimate's variance on each side from its distance
 * to that limit. Unlike a normal approximation it keeps the skew that small samples have. On two
 * Wilson intervals, a difference is Newcombe's hybrid score interval.
 */
record Interval(double value, double low, double high) {
  static final double Z = 1.959963984540054;
  private static final int HALVINGS = 100;

  /** Wilson's score interval, which has width even when every trial went the same way. */
  static Interval ofRate(long successes, long trials) {
    double n = (double) trials;
    double rate = (double) successes / n;
    double centre = (n * rate + Z * Z / 2) / (n + Z * Z);
    double reach = Z * Math.sqrt(n * rate * (1 - rate) + Z * Z / 4) / (n + Z * Z);
    return new Interval(
        rate, successes == 0 ? 0 : centre - reach, successes == trials ? 1 : centre + reach);
  }

  /**
   * Student's interval on the log scale: a mean cost is never negative, and errs on the low side.
   */
  static Interval ofMean(Sample sample) {
    double mean = sample.mean();
    double factor = mean == 0 ? 1 : Math.exp(t(sample.size() - 1) * sample.standardError() / mean);
    return new Interval(mean, mean / factor, mean * factor);
  }

  /**
   * The 97.5th percentile of Student's t, by the Cornish-Fisher expansion. From four degrees of
   * freedom it is within 0.001.
   */
  static double t(long freedom) {
    double z2 = Z * Z;
    double g1 = (z2 + 1) / 4;
    double g2 = ((5 * z2 + 16) * z2 + 3) / 96;
    double g3 = (((3 * z2 + 19) * z2 + 17) * z2 - 15) / 384;
    double g4 = ((((79 * z2 + 776) * z2 + 1482) * z2 - 1920) * z2 - 945) / 92160;
    double n = (double) freedom;
    return Z * (1 + (g1 + (g2 + (g3 + g4 / n) / n) / n) / n);
  }

  Interval minus(Interval other, double correlation) {
    double difference = value - other.value;
    return new Interval(
        difference,
        difference - apart(value - low, other.high - other.value, correlation),
        difference + apart(high - value, other.value - other.low, correlation));
  }

  /**
   * As in Fieller's theorem, the quotients q for which this less q times the divisor could be zero.
   * The divisor's whole interval must be positive, or they have no bounds.
   */
  Interval over(Interval divisor, double correlation) {
    double quotient = value / divisor.value;
    // Further out than this, even the extremes of both intervals leave a remainder.
    double far = Math.max(Math.abs(low), Math.abs(high)) / divisor.low;
    DoublePredicate plausible = q -> remainder(divisor, q, correlation).holdsZero();
    return new Interval(
        quotient, edge(quotient, -4 * far, plausible), edge(quotient, 4 * far, plausible));
  }

  boolean holdsZero() {
    return low <= 0 && high >= 0;
  }

  /** Half the width, which is in proportion to the standard error. */
  double spread() {
    return (high - low) / 2;
  }

  private Interval remainder(Interval divisor, double q, double correlation) {
    return q >= 0
        ? minus(new Interval(q * divisor.value, q * divisor.low, q * divisor.high), correlation)
        : minus(new Interval(q * divisor.value, q * divisor.high, q * divisor.low), -correlation);
  }

  private static double apart(double one, double other, double correlation) {
    return Math.sqrt(Math.max(0, one * one + other * other - 2 * correlation * one * other));
  }

  private static double edge(double inside, double outside, DoublePredicate plausible) {
    for (int i = 0; i < HALVINGS; i++) {
      double middle = (inside + outside) / 2;
      if (plausible.test(middle)) {
        inside = middle;
      } else {
        outside = middle;
      }
    }
    return inside;
  }
}
