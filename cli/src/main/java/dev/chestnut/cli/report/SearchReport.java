package dev.chestnut.cli.report;

import dev.chestnut.api.Match;
import dev.chestnut.api.Reason;
import dev.chestnut.api.SearchResult;
import dev.chestnut.cli.output.Entries;
import dev.chestnut.cli.output.Printer;
import dev.chestnut.cli.output.Terminal;
import dev.chestnut.cli.output.Text;
import dev.chestnut.cli.output.TextTable;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The verdict of a search, and its matches with their rows. */
public final class SearchReport {
    private static final List<String> CSV_COLUMNS =
            List.of("verdict", "schema_name", "index_name", "text", "score", "row_count");
    private static final String REASON = "reason";

    private static final String DECIDED = "decided";

    private SearchReport() {}

    public static void print(SearchResult result, Printer printer) {
        switch (printer.format()) {
            case TABLE -> tables(result, printer.terminal());
            case JSON ->
                printer.json(verdict(result)
                        .put(
                                "matches",
                                result.matches().stream()
                                        .map(SearchReport::json)
                                        .toList())
                        .putAll(result.warnings().isEmpty() ? Map.of() : Map.of("warnings", result.warnings()))
                        .toMap());
            case JSONL ->
                result.matches()
                        .forEach(match ->
                                printer.json(verdict(result).putAll(json(match)).toMap()));
            case CSV -> csv(result, printer);
        }
        result.warnings().forEach(printer.terminal()::warn);
    }

    /** The keys that name a matched value, without its rows. */
    public static Entries value(Match match) {
        return new Entries()
                .put("schema_name", match.schemaName())
                .put("index_name", match.indexName())
                .put("index_value", match.indexValue())
                .put("text", match.text())
                .put("score", match.score());
    }

    /** A score with as many digits as mean something to a reader. It is rounded down, so that only 1 shows as 1.00. */
    public static BigDecimal rounded(double score) {
        return BigDecimal.valueOf(score).setScale(2, RoundingMode.DOWN);
    }

    private static Entries verdict(SearchResult result) {
        Entries verdict = new Entries().put("verdict", result.verdict().id());
        if (result.decided()) {
            verdict.put(DECIDED, true);
        }
        return result.reason() == null
                ? verdict
                : verdict.put(REASON, result.reason().id());
    }

    private static Map<String, @Nullable Object> json(Match match) {
        Entries json = value(match).put("row_count", match.rowCount()).put("rows", match.rows());
        return (match.explanation() == null ? json : json.put("explanation", match.explanation())).toMap();
    }

    private static void csv(SearchResult result, Printer printer) {
        List<Map<String, @Nullable Object>> lines = new ArrayList<>();
        for (Match match : result.matches()) {
            for (Map<String, @Nullable Object> row : atLeastOneRow(match)) {
                Entries line = verdict(result).putAll(json(match));
                line.toMap().keySet().removeAll(List.of("index_value", "rows", DECIDED));
                if (result.decided() && result.reason() == null) {
                    line.put(REASON, DECIDED);
                }
                // No field's name has a dot, so none can take the place of the match's own columns.
                row.forEach((field, value) -> line.put("row." + field, value));
                lines.add(line.toMap());
            }
        }
        // The reason is the last column, and is there whatever the verdict, so that the others never shift.
        Stream<String> columns = lines.isEmpty() ? CSV_COLUMNS.stream() : TextTable.columnsOf(lines).stream();
        printer.rows(
                Stream.concat(columns.filter(column -> !column.equals(REASON)), Stream.of(REASON))
                        .toList(),
                lines);
    }

    private static void tables(SearchResult result, Terminal terminal) {
        terminal.say(headline(result));
        if (result.decided()) {
            terminal.say(
                    result.matches().stream().anyMatch(Match::decided)
                            ? "A decision settled it."
                            : "A decision ruled out a row.");
        }
        result.matches().stream()
                .collect(Collectors.groupingBy(Match::schemaName, LinkedHashMap::new, Collectors.toList()))
                .forEach((schema, matches) -> table(schema, matches, terminal));
    }

    private static String headline(SearchResult result) {
        if (result.matches().isEmpty()) {
            return "No match.";
        }
        String best = result.matches().getFirst().text();
        return switch (result.verdict()) {
            case MATCHED -> "Matched: " + best;
            case AMBIGUOUS ->
                result.reason() == Reason.TIE
                        ? "Ambiguous (tie): several values fit about equally well."
                        : "Ambiguous (unsure): this may be it, but check: " + best;
            case NONE -> "No match. These come nearest.";
        };
    }

    /** Where all matches are of one index, its fields come first and show the match. Else columns in front say it. */
    private static void table(String schema, List<Match> matches, Terminal terminal) {
        List<String> indexes = matches.stream().map(Match::indexName).distinct().toList();
        List<String> matched =
                indexes.stream().flatMap(index -> Stream.of(index.split(","))).toList();
        List<String> fields =
                TextTable.columnsOf(matches.stream()
                                .flatMap(match -> match.rows().stream())
                                .toList())
                        .stream()
                        .sorted(Comparator.comparing(field -> !matched.contains(field)))
                        .toList();
        List<String> lead;
        if (fields.isEmpty()) {
            lead = List.of("score", "match", "index", "rows");
        } else {
            lead = indexes.size() == 1 ? List.of("score") : List.of("score", "match", "index");
        }
        TextTable table =
                new TextTable(Stream.concat(lead.stream(), fields.stream()).toList());
        for (Match match : matches) {
            Map<String, Object> leadCells = Map.of(
                    "score",
                    rounded(match.score()),
                    "match",
                    match.text(),
                    "index",
                    match.indexName(),
                    "rows",
                    match.rowCount());
            for (Map<String, @Nullable Object> row : atLeastOneRow(match)) {
                List<@Nullable Object> cells = TextTable.cellsOf(leadCells, lead);
                cells.addAll(TextTable.cellsOf(row, fields));
                table.add(cells);
                leadCells = Map.of();
            }
            long unshown = match.rowCount() - match.rows().size();
            if (unshown > 0 && !fields.isEmpty()) {
                table.remark(lead.size(), "and " + Text.count(unshown, "more row"));
            }
            if (match.explanation() != null) {
                table.remark(1, "why: " + match.explanation());
            }
        }
        terminal.println("");
        terminal.say(indexes.size() == 1 ? schema + ", by " + indexes.getFirst() : schema);
        table.printTo(terminal);
    }

    private static List<Map<String, @Nullable Object>> atLeastOneRow(Match match) {
        return match.rows().isEmpty() ? List.of(new Entries().toMap()) : match.rows();
    }
}
