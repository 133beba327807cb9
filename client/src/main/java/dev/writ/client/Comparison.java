package dev.writ.client;

import java.util.Optional;

/** Variant B against variant A in one workflow. Each difference is B less A. */
public final class Comparison extends Answer {
  Comparison(Document document) {
    super(document);
  }

  /** Empty for the runs that named none. */
  public Optional<String> workflow() {
    return document.findText("/workflow");
  }

  public ReportRow a() {
    return new ReportRow(document, "/a");
  }

  public ReportRow b() {
    return new ReportRow(document, "/b");
  }

  /** The currency of the estimates. Empty unless all known costs are in one. */
  public Optional<String> currency() {
    return document.findText("/currency");
  }

  /** From -1 to 1. */
  public Estimate successRateDifference() {
    return Estimate.read(document, "/success_rate_difference");
  }

  public Estimate costPerSuccessDifference() {
    return Estimate.read(document, "/cost_per_success_difference");
  }

  /** Negative if B is both better and cheaper. */
  public Estimate extraCostPerExtraSuccess() {
    return Estimate.read(document, "/extra_cost_per_extra_success");
  }

  /** The finding, in the server's words. */
  public String conclusion() {
    return document.text("/conclusion");
  }
}
