package dev.chestnut.formats.match;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.FileFormat;
import dev.chestnut.api.Match;
import dev.chestnut.api.Reason;
import dev.chestnut.core.schema.Json;
import dev.chestnut.core.search.RowMatcher;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** JSON Lines or a JSON array, either with a line for each input row. */
final class JsonResults implements Results {
    private final boolean array;
    private final List<String> keys;
    private final RowMatcher matcher;
    private final Writer out;
    private boolean empty = true;

    JsonResults(FileFormat format, List<String> keys, RowMatcher matcher, OutputStream out) {
        this.array = format == FileFormat.JSON;
        this.keys = keys;
        this.matcher = matcher;
        this.out = new BufferedWriter(new OutputStreamWriter(out, UTF_8));
    }

    @Override
    public void write(List<@Nullable String> input, RowMatcher.Result result) {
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
        line.put(
                "matches",
                result.rows().stream()
                        .map(matcher::present)
                        .map(JsonResults::fields)
                        .toList());
        try {
            out.write(array ? (empty ? "[\n" : ",\n") + Json.write(line) : Json.write(line) + "\n");
        } catch (IOException e) {
            throw unwritable(e);
        }
        empty = false;
    }

    @Override
    public void finish() {
        try {
            if (array) {
                out.write(empty ? "[]\n" : "\n]\n");
            }
            out.flush();
        } catch (IOException e) {
            throw unwritable(e);
        }
    }

    private static Map<String, Object> fields(Match match) {
        Map<String, Object> fields = new LinkedHashMap<>();
        fields.put("schema_name", match.schemaName());
        fields.put("index_name", match.indexName());
        fields.put("index_value", match.indexValue());
        fields.put("text", match.text());
        fields.put("score", match.score());
        fields.put("row_count", match.rowCount());
        fields.put("rows", match.rows());
        return fields;
    }

    private static ChestnutException unwritable(IOException e) {
        return new ChestnutException(ErrorCode.UNAVAILABLE, "Cannot write the rows: " + e.getMessage(), e);
    }
}
