package dev.chestnut.bench.tasks;

import de.siegmar.fastcsv.writer.CsvWriter;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeSet;

/** Figures as Markdown tables. */
public final class Report {
    private Report() {}

    /** A row for each method. */
    public static String ranking(Map<String, Figures> methods) {
        List<String> families = methods.values().iterator().next().families();
        List<String> headings = new ArrayList<>(families);
        headings.addAll(List.of("all", "hit@10", "AUROC"));
        StringBuilder table = heading("hit@1", headings);
        methods.forEach((method, figures) -> {
            List<Double> cells = new ArrayList<>();
            families.forEach(family -> cells.add(figures.of(Figures.HIT_AT_1, family)));
            cells.addAll(
                    List.of(figures.of(Figures.HIT_AT_1), figures.of(Figures.HIT_AT_10), figures.of(Figures.AUROC)));
            row(table, method, cells);
        });
        return table.toString();
    }

    /** A row for each set of trials. */
    public static String verdicts(Map<String, Trust> rows) {
        StringBuilder table = heading(
                "half absent",
                List.of(
                        "`matched` is right",
                        "stored, `matched`",
                        "stored, first, not `none`",
                        "absent, `none`",
                        "`ambiguous`",
                        "most stored at 95% right"));
        rows.forEach((name, trust) -> row(
                table,
                name,
                List.of(
                        trust.matchedThatIsRight(),
                        trust.storedThatIsMatched(),
                        trust.storedThatIsOffered(),
                        trust.absentThatIsNone(),
                        trust.ambiguous(),
                        trust.recallAt(95))));
        return table.toString();
    }

    public static String calibration(Trust trust) {
        StringBuilder table = heading("score", List.of("searches", "mean score", "right"));
        for (Trust.Band band : trust.bands()) {
            row(
                    table,
                    String.format(Locale.ROOT, "%.2f to %.2f | %,d", band.from(), band.to(), band.trials()),
                    List.of(band.score(), band.right()));
        }
        return table.toString();
    }

    /** A row for each method. */
    public static String lookalikes(Map<String, List<Lookalikes.Result>> methods) {
        StringBuilder table = heading("`matched`", List.of("different things", "the same thing"));
        methods.forEach(
                (method, results) -> row(table, method, List.of(matched(results, false), matched(results, true))));
        return table.toString();
    }

    private static double matched(List<Lookalikes.Result> results, boolean same) {
        return results.stream()
                .filter(result -> result.pair().same() == same)
                .mapToDouble(result -> result.matched() ? 100 : 0)
                .average()
                .orElse(Double.NaN);
    }

    /** One method on one task. */
    public static String line(String method, Task task, List<Outcome> outcomes) {
        return String.format(
                Locale.ROOT,
                "%s, %s: hit@1 %.1f, AUROC %.1f",
                task.name(),
                method,
                100 * Figures.HIT_AT_1.applyAsDouble(outcomes),
                100 * Figures.AUROC.applyAsDouble(outcomes));
    }

    public static void writeMisses(Figures figures, Path file) throws IOException {
        try (CsvWriter csv = CsvWriter.builder().build(file)) {
            csv.writeRecord("task", "query", "first", "score", "right");
            figures.forEach((task, outcome) -> {
                if (!outcome.hitWithin(1)) {
                    csv.writeRecord(
                            task,
                            outcome.question().text(),
                            outcome.stored().values().stream().findFirst().orElse(""),
                            String.format(Locale.ROOT, "%.2f", outcome.stored().score()),
                            String.join(" | ", new TreeSet<>(outcome.question().answers())));
                }
            });
        }
    }

    public static void writeTrials(Map<String, List<Trial>> byFamily, Path file) throws IOException {
        try (CsvWriter csv = CsvWriter.builder().build(file)) {
            csv.writeRecord("family", "query", "stored", "first", "right", "score", "verdict");
            byFamily.forEach((family, trials) -> trials.forEach(trial -> csv.writeRecord(
                    family,
                    trial.query(),
                    String.valueOf(trial.stored()),
                    trial.first(),
                    String.valueOf(trial.right()),
                    String.format(Locale.ROOT, "%.4f", trial.score()),
                    trial.verdict().id())));
        }
    }

    private static StringBuilder heading(String corner, List<String> headings) {
        return new StringBuilder("| " + corner + " | " + String.join(" | ", headings) + " |\n|")
                .append("---|".repeat(headings.size() + 1))
                .append('\n');
    }

    private static void row(StringBuilder table, String name, List<Double> cells) {
        table.append("| ").append(name);
        cells.forEach(cell -> table.append(cell.isNaN() ? " | " : String.format(Locale.ROOT, " | %.1f", cell)));
        table.append(" |\n");
    }
}
