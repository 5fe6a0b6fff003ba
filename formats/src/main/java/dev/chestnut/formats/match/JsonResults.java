package dev.chestnut.formats.match;

import dev.chestnut.api.DuplicateGroup;
import dev.chestnut.api.FieldEvidence;
import dev.chestnut.api.Match;
import dev.chestnut.api.Reason;
import dev.chestnut.core.link.Links;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The lines of a result in JSON, with the keys that the HTTP API has. */
final class JsonResults {
    private JsonResults() {}

    static Map<String, Object> of(List<String> keys, List<@Nullable String> input, Links.Result result) {
        Map<String, @Nullable String> cells = new LinkedHashMap<>();
        for (int i = 0; i < keys.size(); i++) {
            cells.put(keys.get(i), input.get(i));
        }
        Map<String, Object> line = new LinkedHashMap<>();
        line.put("input", cells);
        line.put("verdict", result.judgement().verdict().id());
        Reason reason = result.judgement().reason();
        if (reason != null) {
            line.put("reason", reason.id());
        }
        if (result.decided()) {
            line.put("decided", true);
        }
        line.put(
                "matches",
                result.found().stream().map(found -> of(found.match())).toList());
        return line;
    }

    private static Map<String, Object> of(Match match) {
        Map<String, Object> fields = new LinkedHashMap<>();
        fields.put("schema_name", match.schemaName());
        fields.put("index_name", match.indexName());
        fields.put("index_value", match.indexValue());
        fields.put("text", match.text());
        fields.put("score", match.score());
        fields.put("row_count", match.rowCount());
        fields.put("rows", match.rows());
        if (match.decided()) {
            fields.put("decided", true);
        }
        if (match.explanation() != null) {
            fields.put("explanation", match.explanation());
        }
        if (match.evidence() != null) {
            fields.put("evidence", of(match.evidence()));
        }
        return fields;
    }

    static Map<String, Object> of(DuplicateGroup group) {
        Map<String, Object> line = new LinkedHashMap<>();
        line.put("group", group.group());
        line.put("verdict", group.verdict().id());
        line.put("score", group.score());
        line.put("rows", group.rows());
        if (group.decided()) {
            line.put("decided", true);
        }
        if (group.evidence() != null) {
            line.put("evidence", group.evidence().stream().map(JsonResults::of).toList());
        }
        return line;
    }

    private static List<Map<String, @Nullable Object>> of(List<FieldEvidence> evidence) {
        return evidence.stream().map(JsonResults::of).toList();
    }

    private static Map<String, @Nullable Object> of(FieldEvidence evidence) {
        Map<String, @Nullable Object> fields = new LinkedHashMap<>();
        fields.put("field", evidence.field());
        fields.put("agreement", evidence.agreement());
        fields.put("weight", evidence.weight());
        fields.put("conflict", evidence.conflict());
        return fields;
    }
}
