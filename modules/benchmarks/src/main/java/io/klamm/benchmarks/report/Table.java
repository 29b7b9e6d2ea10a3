package io.klamm.benchmarks.report;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Writes a suite's result as Markdown. */
public final class Table {
    private Table() {}

    static String of(SuiteResult result) {
        boolean compares = result.entrants().size() > 1;
        List<String> heads = new ArrayList<>(List.of("Workload", "Figure"));
        heads.addAll(result.entrants());
        heads.add("Rounds");
        heads.addAll(compares ? List.of("Ratio", "Target", "Met") : List.of());

        StringBuilder text = new StringBuilder("### " + result.suite() + "\n\n");
        text.append(line(heads))
                .append("|---|---|")
                .append("--:|".repeat(heads.size() - 2))
                .append('\n');
        for (Row row : result.rows()) {
            text.append(line(cells(row).subList(0, heads.size())));
        }
        text.append(String.format(
                Locale.ROOT,
                "\n%s. It took %.0f s, and other work took %.0f%% of the machine.\n",
                result.machine(),
                result.seconds(),
                result.busyPercent()));
        if (!result.doubts().isEmpty()) {
            text.append("\n**Void:** ")
                    .append(String.join("; ", result.doubts()))
                    .append(".\n");
        }
        return text.toString();
    }

    private static List<String> cells(Row row) {
        List<String> cells =
                new ArrayList<>(List.of("`" + row.workload() + "`", row.figure().label()));
        row.summaries()
                .forEach(summary ->
                        cells.add(summary.map(each -> cell(each, row.figure())).orElse("-")));
        cells.add(String.valueOf(row.summaries().stream()
                .flatMap(Optional::stream)
                .mapToInt(Summary::rounds)
                .min()
                .orElse(0)));
        cells.add(row.ratio().isPresent() ? times(row.ratio().getAsDouble()) : "");
        cells.addAll(
                row.target().isPresent()
                        ? List.of(times(row.target().getAsDouble()), row.meetsTarget() ? "yes" : "**no**")
                        : List.of("", ""));
        return cells;
    }

    private static String cell(Summary summary, Figure figure) {
        boolean hasSpread = summary.rounds() > 1 && figure != Figure.JIT;
        return number(summary.median()) + (hasSpread ? " ±" + Math.round(summary.spreadPercent()) + "%" : "");
    }

    private static String line(List<String> cells) {
        return "| " + String.join(" | ", cells) + " |\n";
    }

    /** Three digits, or all of the whole part. */
    public static String number(double value) {
        return value >= 100
                ? String.format(Locale.ROOT, "%,.0f", value)
                : BigDecimal.valueOf(value).round(new MathContext(3)).toPlainString();
    }

    /** Rounded down, so that a ratio which misses its target never looks as if it met it. */
    static String times(double ratio) {
        return BigDecimal.valueOf(ratio)
                        .setScale(2, RoundingMode.DOWN)
                        .stripTrailingZeros()
                        .toPlainString() + "×";
    }
}
