package dev.chestnut.cli.report;

import dev.chestnut.api.MatchRequest;
import dev.chestnut.api.MatchSummary;
import dev.chestnut.cli.output.Entries;
import dev.chestnut.cli.output.JsonLinesTable;
import dev.chestnut.cli.output.Text;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The lines and the closing counts of a matched file. */
public final class MatchReport {
    private MatchReport() {}

    /** The table's rows for one line of the JSON Lines result: one for each match, or one that says there is none. */
    public static List<Map<String, @Nullable Object>> rowsOf(Map<String, @Nullable Object> line) {
        List<Map<String, @Nullable Object>> rows = new ArrayList<>();
        Entries row = new Entries();
        if (line.get("input") instanceof Map<?, ?> input) {
            for (Map.Entry<?, ?> cell : input.entrySet()) {
                row.put(String.valueOf(cell.getKey()), cell.getValue());
            }
        }
        // A trailing space can't be seen, and keeps these apart from the input's columns, whose headings are trimmed.
        Object reason = line.get("reason");
        row.put("verdict ", line.get("verdict") + (reason == null ? "" : " (" + reason + ")"));
        if (line.get("matches") instanceof List<?> matches) {
            for (Object entry : matches) {
                if (entry instanceof Map<?, ?> match && match.get("score") instanceof Number score) {
                    row.put("score ", SearchReport.rounded(score.doubleValue()));
                    putStoredRow(match, row);
                    if (match.get("explanation") instanceof String explanation) {
                        row.put(JsonLinesTable.REMARK, "why: " + explanation);
                    }
                    rows.add(row.toMap());
                    row = new Entries();
                }
            }
        }
        return rows.isEmpty() ? List.of(row.toMap()) : rows;
    }

    /** The compared fields come first, where a narrow terminal still shows them. */
    private static void putStoredRow(Map<?, ?> match, Entries row) {
        if (match.get("rows") instanceof List<?> rows
                && !rows.isEmpty()
                && rows.getFirst() instanceof Map<?, ?> stored) {
            List<String> compared =
                    List.of(String.valueOf(match.get("index_name")).split(","));
            stored.entrySet().stream()
                    .sorted(Comparator.comparing(cell -> !compared.contains(String.valueOf(cell.getKey()))))
                    .forEach(cell -> row.put(cell.getKey() + " ", cell.getValue()));
        }
    }

    /** @param paired whether Chestnut chose the columns to compare */
    public static String sentences(MatchSummary summary, boolean paired) {
        return counts(summary)
                + (summary.skipped() == 0 ? "" : "\nSkipped " + Text.count(summary.skipped(), "bad line") + ".")
                + (paired ? "\nPaired the columns as " + flags(summary.on()) : "")
                + "\n" + WeightsText.sentences(summary.weights());
    }

    private static String flags(List<MatchRequest.Pairing> on) {
        return on.stream()
                .map(pairing -> "--on " + Text.shellWord(pairing.column() + "=" + pairing.field()))
                .collect(Collectors.joining(" "));
    }

    private static String counts(MatchSummary summary) {
        return "%s: %s matched, %s ambiguous%s, %s with no match.\nStored rows: %s claimed more than once, %s never."
                .formatted(
                        Text.count(total(summary), "row"),
                        Text.number(summary.matched()),
                        Text.number(summary.ambiguous()),
                        reasons(summary),
                        Text.number(summary.unmatched()),
                        Text.number(summary.claimedTwice()),
                        Text.number(summary.neverClaimed()));
    }

    private static String reasons(MatchSummary summary) {
        return summary.ambiguous() == 0
                ? ""
                : " (%s tied, %s unsure)"
                        .formatted(Text.number(summary.ambiguous() - summary.unsure()), Text.number(summary.unsure()));
    }

    public static Entries facts(MatchSummary summary) {
        return new Entries()
                .put("read", total(summary))
                .put("matched", summary.matched())
                .put("ambiguous", summary.ambiguous())
                .put("none", summary.unmatched())
                .put("claimed_twice", summary.claimedTwice())
                .put("never_claimed", summary.neverClaimed())
                .put("unsure", summary.unsure())
                .put("skipped", summary.skipped())
                .put(
                        "on",
                        summary.on().stream()
                                .map(pairing -> new Entries()
                                        .put("column", pairing.column())
                                        .put("field", pairing.field())
                                        .toMap())
                                .toList())
                .put("weights", WeightsText.facts(summary.weights()));
    }

    private static long total(MatchSummary summary) {
        return summary.matched() + summary.ambiguous() + summary.unmatched();
    }
}
