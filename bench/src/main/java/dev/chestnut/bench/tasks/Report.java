package dev.chestnut.bench.tasks;

import de.siegmar.fastcsv.writer.CsvWriter;
import dev.chestnut.api.Verdict;
import dev.chestnut.bench.tasks.Figures.Measure;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeSet;
import java.util.function.ToDoubleFunction;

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

    /** One method's verdicts, with a row for each family. */
    public static String verdicts(String method, Figures figures) {
        StringBuilder table = heading(
                method, List.of("recall", "precision", "precision, half absent", "`ambiguous`", "`none` when absent"));
        figures.families().forEach(family -> row(table, family, verdicts(measure -> figures.of(measure, family))));
        row(table, "all", verdicts(figures::of));
        return table.toString();
    }

    private static List<Double> verdicts(ToDoubleFunction<Measure> share) {
        double right = share.applyAsDouble(Figures.MATCHED_RIGHTLY);
        double stored = share.applyAsDouble(Figures.whenStored(Verdict.MATCHED));
        double removed = share.applyAsDouble(Figures.whenRemoved(Verdict.MATCHED));
        return List.of(
                right,
                100 * right / stored,
                100 * right / (stored + removed),
                share.applyAsDouble(Figures.whenStored(Verdict.AMBIGUOUS)),
                share.applyAsDouble(Figures.whenRemoved(Verdict.NONE)));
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
