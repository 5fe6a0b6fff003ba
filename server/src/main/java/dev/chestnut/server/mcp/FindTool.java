package dev.chestnut.server.mcp;

import dev.chestnut.api.Chestnut;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.IndexDefinition;
import dev.chestnut.api.Match;
import dev.chestnut.api.Reason;
import dev.chestnut.api.SearchRequest;
import dev.chestnut.api.SearchResult;
import dev.chestnut.server.http.Json;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** {@code find_value}: a search, in GraphQL's names. */
final class FindTool {
    private static final int DEFAULT_LIMIT = 5;
    private static final int MAX_LIMIT = 50;
    private static final int DEFAULT_ROWS = 1;
    private static final int MAX_ROWS = 20;

    /** A value that scores less would show 0, and is left out. */
    private static final double LEAST_LISTED = 0.01;

    /** A value that scores less is named, but its rows would only mislead. */
    private static final double LEAST_WITH_ROWS = 0.15;

    private final Chestnut chestnut;
    private final Tables tables;
    private final List<NamedTable> named;

    FindTool(Chestnut chestnut, Tables tables) {
        this.chestnut = chestnut;
        this.tables = tables;
        this.named = tables.named();
    }

    Reply run(ToolArguments arguments) {
        String text = arguments.text("text");
        Optional<NamedTable> table = arguments.name("table").map(name -> tables.find(name, named));
        SearchRequest request = SearchRequest.of(text)
                .withSchema(table.map(one -> one.schema().name()).orElse(null))
                .withIndex(index(table, arguments.name("field").orElse(null), text))
                .withWhere(arguments.object("where"))
                .withLimit(arguments.count("limit", DEFAULT_LIMIT, 1, MAX_LIMIT))
                .withRows(arguments.count("rows", DEFAULT_ROWS, 0, MAX_ROWS));
        SearchResult found = chestnut.search(tables.scope(), request);
        // However many values tie, and so however low they score, each may be the one meant.
        boolean tie = found.reason() == Reason.TIE;
        double best = found.matches().isEmpty() ? 0 : found.matches().getFirst().score();
        double withRows = tie ? Math.min(LEAST_WITH_ROWS, best / 2) : LEAST_WITH_ROWS;
        List<Map<String, Object>> matches = found.matches().stream()
                .filter(match -> match.score() >= Math.min(LEAST_LISTED, withRows))
                .map(match -> match(match, match.score() >= withRows ? match.rows() : List.of()))
                .toList();
        return Reply.fitting(
                matches.size(),
                count -> new Entries()
                        .put("verdict", found.verdict().id())
                        .unlessEmpty(
                                "reason",
                                found.reason() == null ? "" : found.reason().id())
                        .put("matches", matches.subList(0, count))
                        .unlessEmpty("notes", notes(arguments, found, count, matches.size()))
                        .map(),
                "Give \"rows\": 0, and then select the fields that you need with run_graphql.");
    }

    /** The engine's own refusals advise loading the table anew. A model can't, so it is told what it can do. */
    private @Nullable String index(Optional<NamedTable> table, @Nullable String field, String text) {
        if (table.isEmpty() && field == null) {
            return null;
        }
        List<NamedTable> searched = table.map(List::of).orElse(named);
        for (NamedTable candidate : searched) {
            for (IndexDefinition index : candidate.fuzzyIndexes()) {
                if (field == null) {
                    return null;
                }
                if (field.equals(candidate.index(index.fields())) || field.equals(index.name())) {
                    return index.name();
                }
            }
        }
        throw new ChestnutException(ErrorCode.INVALID_REQUEST, notSearchable(searched, field, text));
    }

    private static String notSearchable(List<NamedTable> searched, @Nullable String field, String text) {
        String scan = "Use run_graphql, whose matches works on any text field:"
                + " { %1$s(where: {%2$s: {matches: %3$s}}, min_score: 0, limit: 5) { %2$s _score } }";
        if (field == null) {
            return "This table has no searchable field. "
                    + scan.formatted(searched.getFirst().name(), "FIELD", Json.text(text));
        }
        List<String> searchable = searched.stream()
                .flatMap(table -> table.searchable().stream())
                .distinct()
                .toList();
        return searched.stream()
                .filter(table -> table.fieldNames().containsValue(field))
                .findFirst()
                .map(table -> table.holdsText(field)
                        ? Json.text(field) + " is not searchable here. "
                                + scan.formatted(table.name(), field, Json.text(text))
                        : Json.text(field) + " is not text. Filter on it with run_graphql, by eq, gte or lte.")
                .orElseGet(() -> "There is no field %s. %s"
                        .formatted(
                                Json.text(field),
                                searchable.isEmpty()
                                        ? "See describe_tables."
                                        : "Leave out \"field\", or give one of: " + Tables.listed(searchable) + "."));
    }

    private Map<String, Object> match(Match match, List<Map<String, @Nullable Object>> rows) {
        NamedTable table = tables.find(match.schemaName(), named);
        // A match whose words span fields has no index, and is named by those fields.
        List<String> fields = table.fuzzyIndexes().stream()
                .filter(index -> index.name().equals(match.indexName()))
                .findFirst()
                .map(IndexDefinition::fields)
                .orElseGet(() -> List.of(match.indexName().split(",")));
        List<String> value = match.indexValue();
        return new Entries()
                .put("table", table.name())
                .put("field", table.index(fields))
                .put("value", value.size() == 1 ? value.getFirst() : value)
                .put("score", rounded(match.score()))
                .put("row_count", match.rowCount())
                .unlessEmpty("rows", rows.stream().map(row -> row(table, row)).toList())
                .map();
    }

    /** Rounded down, so that only the exact text shows 1. */
    private static double rounded(double score) {
        return BigDecimal.valueOf(score).setScale(2, RoundingMode.DOWN).doubleValue();
    }

    private static Map<String, Object> row(NamedTable table, Map<String, @Nullable Object> row) {
        Map<String, Object> present = new LinkedHashMap<>();
        row.forEach((field, value) -> {
            if (value != null) {
                present.put(table.field(field), value);
            }
        });
        return present;
    }

    private static List<String> notes(ToolArguments arguments, SearchResult found, int shown, int listed) {
        List<String> notes = new ArrayList<>(arguments.notes());
        switch (found.verdict()) {
            case MATCHED -> {}
            case AMBIGUOUS ->
                notes.add(
                        found.reason() == Reason.TIE
                                ? "Several values fit about equally. Narrow the search with \"where\", or ask the user which is meant."
                                : "The first value is plausible, but may be a different thing. Check its rows against what you know, or ask the user, before you use it.");
            case NONE ->
                notes.add("No stored value means this text. Treat it as absent, and use none of these matches for it.");
        }

        if (found.decided()) {
            notes.add(
                    found.matches().stream().anyMatch(Match::decided)
                            ? "A person decided that this text means the first match."
                            : "A person decided that this text is not some row, which is left out.");
        }

        if (shown < listed) {
            notes.add("Cut after %s of %s matches to fit. Give fewer \"rows\" to see more.".formatted(shown, listed));
        }
        found.warnings().stream().limit(QueryTool.MAX_WARNINGS).forEach(notes::add);
        return notes;
    }
}
