package dev.writ.run.report.measure;

/** The moments of instances' amounts and outcomes, kept by Welford's method. */
public final class Sample {
  private long size;
  private long successes;
  private double mean;
  private double squares;
  private double products;

  public void add(double amount, boolean success) {
    size++;
    successes += success ? 1 : 0;
    double surprise = amount - mean;
    mean += surprise / (double) size;
    squares += surprise * (amount - mean);
    products += surprise * ((success ? 1 : 0) - successRate());
  }

  public long size() {
    return size;
  }

  public long successes() {
    return successes;
  }

  public double mean() {
    return mean;
  }

  /** Of the mean. Needs two instances. */
  public double standardError() {
    return Math.sqrt(squares / (double) (size - 1) / (double) size);
  }

  /** Between amount and success; zero if either never varies. */
  public double correlation() {
    double spreads = Math.sqrt(squares * (double) successes * (1 - successRate()));
    return spreads == 0 ? 0 : Math.max(-1, Math.min(1, products / spreads));
  }

  private double successRate() {
    return (double) successes / (double) size;
  }
}
