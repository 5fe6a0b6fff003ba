package dev.chestnut.cli.report;

import dev.chestnut.api.DuplicatesSummary;
import dev.chestnut.api.FieldEvidence;
import dev.chestnut.cli.output.Entries;
import dev.chestnut.cli.output.JsonLinesTable;
import dev.chestnut.cli.output.Text;
import dev.chestnut.core.schema.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The lines and the closing counts of a search for duplicates. */
public final class DuplicatesReport {
    private DuplicatesReport() {}

    /** The table's rows for one line of the JSON Lines result. Only a group's first row names the group. */
    public static List<Map<String, @Nullable Object>> rowsOf(Map<String, @Nullable Object> group) {
        List<Map<String, @Nullable Object>> rows = new ArrayList<>();
        if (group.get("rows") instanceof List<?> members && group.get("score") instanceof Number score) {
            for (Object member : members) {
                // A trailing space can't be seen, and keeps these apart from the table's fields.
                Entries row = new Entries();
                if (rows.isEmpty()) {
                    row.put("group ", group.get("group"))
                            .put("verdict ", group.get("verdict"))
                            .put("score ", SearchReport.rounded(score.doubleValue()));
                } else if (group.get("evidence") instanceof List<?> evidence) {
                    FieldEvidence[] parts =
                            Json.MAPPER.convertValue(evidence.get(rows.size() - 1), FieldEvidence[].class);
                    row.put(JsonLinesTable.REMARK, "why: " + FieldEvidence.describe(List.of(parts)));
                }
                if (member instanceof Map<?, ?> cells) {
                    cells.forEach((field, value) -> row.put(String.valueOf(field), value));
                }
                rows.add(row.toMap());
            }
        }
        return rows;
    }

    public static String sentences(DuplicatesSummary summary) {
        long groups = summary.matched() + summary.ambiguous();
        String found = groups == 0
                ? "no duplicates"
                : "%s of duplicates (%s matched, %s ambiguous). Keeping one row of each would remove %s"
                        .formatted(
                                Text.count(groups, "group"),
                                Text.number(summary.matched()),
                                Text.number(summary.ambiguous()),
                                Text.number(summary.surplus()));
        return Text.count(summary.rows(), "row") + ": " + found + ".\n" + WeightsText.sentences(summary.weights());
    }

    public static Entries facts(DuplicatesSummary summary) {
        return new Entries()
                .put("rows", summary.rows())
                .put("matched", summary.matched())
                .put("ambiguous", summary.ambiguous())
                .put("surplus", summary.surplus())
                .put("weights", WeightsText.facts(summary.weights()));
    }
}
