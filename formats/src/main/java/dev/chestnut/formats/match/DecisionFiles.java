package dev.chestnut.formats.match;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MappingIterator;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.Decision;
import dev.chestnut.api.DecisionsFileRequest;
import dev.chestnut.api.DecisionsReport;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.Input;
import dev.chestnut.core.link.Linker;
import dev.chestnut.core.read.Footprint;
import dev.chestnut.core.read.MemoryBudget;
import dev.chestnut.core.read.Snapshot;
import dev.chestnut.core.schema.Json;
import dev.chestnut.core.schema.Suggestions;
import dev.chestnut.core.table.Table;
import dev.chestnut.formats.TextRows;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads decisions from JSON Lines, from a list that was exported as JSON or CSV, or from a corrected match output. */
public final class DecisionFiles {
    /** The keys of a decision, in the order that a list has them. */
    public static final List<String> KEYS = List.of("id", "input", "row", "other", "same", "by", "at", "gone");

    private static final List<String> TEXT_KEYS = List.of("id", "by", "at");
    private static final Pattern JSON_START = Pattern.compile("\\uFEFF?\\s*(\\z|\\{|\\[\\s*[{\\]])");
    private static final int BYTES_SNIFFED = 1024;

    public record Contents(List<Decision> decisions, DecisionsReport report) {}

    private DecisionFiles() {}

    public static Contents read(
            Linker linker, Snapshot snapshot, Table table, DecisionsFileRequest request, Input input) {
        try (InputStream opened = input instanceof Input.FromPath file ? Files.newInputStream(file.path()) : null) {
            InputStream bytes =
                    new BufferedInputStream(input instanceof Input.FromStream stream ? stream.bytes() : opened);
            bytes.mark(BYTES_SNIFFED);
            String start = new String(bytes.readNBytes(BYTES_SNIFFED), StandardCharsets.UTF_8);
            bytes.reset();
            if (JSON_START.matcher(start).lookingAt()) {
                return listed(ofJson(bytes));
            }
            try (TextRows rows = TextRows.open(Input.of(input.name(), bytes), request.reading())) {
                return KEYS.containsAll(keysOf(rows))
                        ? listed(ofCells(rows))
                        : new CorrectedMatches(rows, table).read(linker, snapshot, request.on());
            }
        } catch (JsonProcessingException e) {
            throw new ChestnutException(
                    ErrorCode.INVALID_DATA,
                    "%s is not valid JSON%s."
                            .formatted(
                                    input.name(),
                                    e.getLocation() == null
                                            ? ""
                                            : " at line " + e.getLocation().getLineNr()),
                    e);
        } catch (IOException e) {
            throw new ChestnutException(
                    ErrorCode.UNAVAILABLE, "Cannot read " + input.name() + ": " + e.getMessage(), e);
        }
    }

    private static Contents listed(List<Decision> decisions) {
        return new Contents(decisions, new DecisionsReport(decisions.size(), 0, List.of(), List.of()));
    }

    private static List<Decision> ofJson(InputStream bytes) throws IOException {
        List<Decision> decisions = new ArrayList<>();
        try (MappingIterator<JsonNode> values = Json.MAPPER
                .readerFor(JsonNode.class)
                .without(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                .readValues(bytes)) {
            while (values.hasNextValue()) {
                decisions.add(decision(values.nextValue(), decisions.size() + 1));
            }
        }
        return decisions;
    }

    private static List<String> keysOf(TextRows rows) {
        return rows.headings().stream()
                .map(heading -> heading.toLowerCase(Locale.ROOT))
                .toList();
    }

    private static List<Decision> ofCells(TextRows rows) {
        List<Decision> decisions = new ArrayList<>();
        List<String> keys = keysOf(rows);
        rows.forEach(cells -> {
            ObjectNode line = Json.MAPPER.createObjectNode();
            for (int i = 0; i < keys.size(); i++) {
                String cell = cells.get(i);
                if (cell != null && !cell.isEmpty()) {
                    line.set(
                            keys.get(i),
                            TEXT_KEYS.contains(keys.get(i)) ? line.textNode(cell) : parsed(cell, decisions.size() + 1));
                }
            }
            decisions.add(decision(line, decisions.size() + 1));
        });
        return decisions;
    }

    private static JsonNode parsed(String cell, int number) {
        try {
            // A spreadsheet writes TRUE.
            return Json.MAPPER.readTree(cell.startsWith("{") ? cell : cell.toLowerCase(Locale.ROOT));
        } catch (JsonProcessingException e) {
            throw invalid(number, "\"" + cell + "\" is not JSON.");
        }
    }

    private static Decision decision(JsonNode line, int number) {
        MemoryBudget.current().reserve(4 * Footprint.of(line.toString()));
        line.fieldNames().forEachRemaining(key -> {
            if (!KEYS.contains(key)) {
                throw invalid(number, "\"%s\" is not known. %s".formatted(key, Suggestions.offer(key, KEYS)));
            }
        });
        Map<String, ?> row = cells(line, "row", number);
        if (row == null || !line.path("same").isBoolean()) {
            throw invalid(number, "It needs a \"row\", and \"same\" as true or false.");
        }
        return new Decision(
                null,
                cells(line, "input", number),
                row,
                cells(line, "other", number),
                line.path("same").booleanValue(),
                line.hasNonNull("by") ? line.path("by").asText() : null,
                line.hasNonNull("at") ? line.path("at").asText() : null,
                line.path("gone").booleanValue());
    }

    private static @Nullable Map<String, ?> cells(JsonNode line, String key, int number) {
        if (!line.hasNonNull(key)) {
            return null;
        }
        if (!line.path(key).isObject()) {
            throw invalid(number, "\"%s\" must be in braces: {...}.".formatted(key));
        }
        return Json.MAPPER.convertValue(line.path(key), new TypeReference<Map<String, Object>>() {});
    }

    private static ChestnutException invalid(int number, String problem) {
        return new ChestnutException(
                ErrorCode.INVALID_DATA, "Decision %s: %s Nothing was stored.".formatted(number, problem));
    }
}
