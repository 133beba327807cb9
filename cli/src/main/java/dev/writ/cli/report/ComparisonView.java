package dev.writ.cli.report;

import dev.writ.cli.shell.Quantities;
import dev.writ.cli.shell.Style;
import dev.writ.cli.shell.Terminal;
import dev.writ.cli.shell.Text;
import dev.writ.client.Comparison;
import dev.writ.client.ComparisonReport;
import dev.writ.client.Estimate;
import dev.writ.client.Estimate.Sign;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Two variants: the question, its answer, and then the estimates that the answer rests on. */
final class ComparisonView {
  private static final int WIDTH = 78;

  private final Terminal terminal;
  private final Comparison comparison;
  private final String confidence;
  private final String a;
  private final String b;

  private ComparisonView(Terminal terminal, Comparison comparison, BigDecimal confidence) {
    this.terminal = terminal;
    this.comparison = comparison;
    this.confidence = Figures.percent(Optional.of(confidence));
    this.a = "'" + comparison.a().variant().orElse("") + "'";
    this.b = "'" + comparison.b().variant().orElse("") + "'";
  }

  static void print(Terminal terminal, ComparisonReport report, boolean full) {
    List<Comparison> comparisons = report.comparisons();
    for (int i = 0; i < comparisons.size(); i++) {
      if (i > 0) {
        terminal.print();
      }
      new ComparisonView(terminal, comparisons.get(i), report.confidence()).print(full);
    }
  }

  private void print(boolean full) {
    String where = comparison.workflow().map(name -> "In " + name + ", does").orElse("Does");
    say("%s %s buy more successes than %s for its cost?".formatted(where, b, a));
    Text.wrap(answer(), WIDTH).forEach(line -> terminal.print(Style.STRONG.of(line)));
    terminal.print();
    say("%s (B) against %s (A):".formatted(b, a));
    String currency = comparison.currency().map(code -> " " + code).orElse("");
    estimate(
        "Success rate",
        comparison.successRateDifference(),
        ComparisonView::points,
        " percentage points");
    estimate(
        "Cost of a success",
        comparison.costPerSuccessDifference(),
        ComparisonView::signed,
        currency);
    estimate(
        "Cost of each extra success",
        comparison.extraCostPerExtraSuccess(),
        Figures::amount,
        currency);
    terminal.print();
    Overview.print(terminal, List.of(comparison.a(), comparison.b()));
    if (full) {
      RowView.print(terminal, comparison.a());
      RowView.print(terminal, comparison.b());
    }
  }

  /** Claims only what an interval that excludes zero supports. */
  private String answer() {
    Sign cost = comparison.costPerSuccessDifference().sign();
    return switch (comparison.successRateDifference().sign()) {
      case POSITIVE ->
          switch (cost) {
            case NEGATIVE -> "Yes: it succeeds more often, and each success costs less.";
            case POSITIVE -> "At a price: it succeeds more often, but each success costs more.";
            case CANNOT_TELL ->
                "It succeeds more often, but the data cannot tell whether each success costs"
                    + " more or less.";
          };
      case NEGATIVE ->
          switch (cost) {
            case NEGATIVE -> "It succeeds less often, though each success costs less.";
            case POSITIVE -> "No: it succeeds less often, and each success costs more.";
            case CANNOT_TELL -> "No: it succeeds less often.";
          };
      case CANNOT_TELL ->
          switch (cost) {
            case NEGATIVE ->
                "Yes: each success costs less, though the data cannot tell which succeeds more"
                    + " often.";
            case POSITIVE ->
                "No: each success costs more, and the data cannot tell which succeeds more often.";
            case CANNOT_TELL ->
                "The data cannot tell which succeeds more often, or which costs less for each"
                    + " success.";
          };
    };
  }

  private void estimate(
      String name, Estimate estimate, Function<BigDecimal, String> shown, String unit) {
    String value =
        estimate.value().map(number -> shown.apply(number) + unit).orElse(Figures.UNKNOWN);
    String interval =
        estimate.low().isEmpty() && estimate.high().isEmpty()
            ? ""
            : " (%s interval %s to %s)"
                .formatted(
                    confidence,
                    estimate.low().map(shown).orElse(Figures.UNKNOWN),
                    estimate.high().map(shown).orElse(Figures.UNKNOWN));
    terminal.print("  ", name, ": ", Style.STRONG.of(value), interval);
    estimate
        .note()
        .ifPresent(
            note ->
                Text.wrap(note, WIDTH - 4)
                    .forEach(line -> terminal.print("    ", Style.FAINT.of(line))));
  }

  private void say(String sentence) {
    Text.wrap(sentence, WIDTH).forEach(terminal::print);
  }

  /** A bound that is barely off zero keeps its digits, since the answer turns on its sign. */
  private static String points(BigDecimal fraction) {
    BigDecimal exact = fraction.movePointRight(2);
    BigDecimal tenths = exact.setScale(1, RoundingMode.HALF_UP);
    return plus(exact)
        + Quantities.number(tenths.signum() == 0 ? Quantities.rounded(exact) : tenths);
  }

  private static String signed(BigDecimal amount) {
    return plus(amount) + Figures.amount(amount);
  }

  private static String plus(BigDecimal number) {
    return number.signum() > 0 ? "+" : "";
  }
}
