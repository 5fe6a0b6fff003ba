package dev.chestnut.server.mcp;

import static java.util.stream.Collectors.joining;

import dev.chestnut.api.Chestnut;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.QueryRequest;
import dev.chestnut.api.QueryResult;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code run_graphql}: a query's data, with its leading rows if all don't fit, and without its plans. */
final class QueryTool {
    static final int MAX_WARNINGS = 8;

    private static final int MAX_ERRORS = 5;
    /** The engine's advice on getting every row, which is no use once a reply is full. */
    private static final String ALL_ROWS = "limit: 0";

    private final Chestnut chestnut;
    private final Tables tables;

    QueryTool(Chestnut chestnut, Tables tables) {
        this.chestnut = chestnut;
        this.tables = tables;
    }

    Reply run(ToolArguments arguments) {
        QueryRequest request = new QueryRequest(arguments.text("query"), arguments.object("variables"), null);
        QueryResult result = chestnut.query(tables.scope(), request);
        Map<String, ?> data = dataOf(result);
        int longest = data.values().stream()
                .mapToInt(value -> Parsed.list(value).size())
                .max()
                .orElse(0);
        return Reply.fitting(
                longest,
                count -> reply(result, count, count < longest, arguments.notes()),
                "Select fewer fields. To learn the tables and fields, use describe_tables and not introspection.");
    }

    /** Throws the query's errors, if it has any. */
    static Map<String, ?> dataOf(QueryResult result) {
        if (result.errors().isEmpty()) {
            return Parsed.object(result.data());
        }
        Object id = Parsed.objectAt(result.errors().getFirst(), "extensions").get("code");
        throw new ChestnutException(
                Arrays.stream(ErrorCode.values())
                        .filter(code -> code.id().equals(id))
                        .findFirst()
                        .orElse(ErrorCode.INVALID_REQUEST),
                result.errors().stream()
                        .map(error -> String.valueOf(error.get("message")))
                        .distinct()
                        .limit(MAX_ERRORS)
                        .collect(joining("\n")));
    }

    private Map<String, Object> reply(QueryResult result, int count, boolean cut, List<String> argumentNotes) {
        Map<String, @Nullable Object> data = new LinkedHashMap<>();
        Map<String, Object> cursors = new LinkedHashMap<>();
        List<String> notes = new ArrayList<>(argumentNotes);
        Parsed.object(result.data()).forEach((field, value) -> {
            List<?> rows = Parsed.list(value);
            Object cursor =
                    Parsed.objectAt(result.extensions(), "fields", field).get("next_cursor");
            data.put(field, rows.size() > count ? rows.subList(0, count) : value);
            // The engine's cursor stands after its last row, and would skip those that are cut here.
            if (rows.size() > count) {
                notes.add(("\"%1$s\" was cut after %2$s rows to fit, and more remain. Select fewer fields, narrow the"
                                + " filter, or aggregate. To page through rows, give limit: %2$s and follow next_cursor.")
                        .formatted(field, count));
            } else if (cursor != null) {
                cursors.put(field, cursor);
            }
        });
        List<String> warnings = Parsed.list(result.extensions().get("warnings")).stream()
                .map(String::valueOf)
                .filter(warning -> !cut || !warning.contains(ALL_ROWS))
                .limit(MAX_WARNINGS)
                .toList();
        notes.addAll(warnings);
        reports(result).flatMap(report -> whyEmpty(report).stream()).distinct().forEach(notes::add);
        return new Entries()
                .put("data", data)
                .unlessEmpty("next_cursor", cursors)
                .unlessEmpty("notes", notes)
                .map();
    }

    /** An aggregate of no rows gives a count of 0, which looks like an answer. Nearest values have their own warning. */
    private Optional<String> whyEmpty(Map<String, ?> report) {
        Object passed = report.containsKey("rows_passed") ? report.get("rows_passed") : report.get("returned");
        if (isZero(passed)) {
            return report.containsKey("nearest") ? Optional.empty() : Optional.of(noRows(report));
        }
        return isZero(report.get("returned")) && !Boolean.TRUE.equals(report.get("has_more"))
                ? Optional.of("Rows passed where, but no group passed having. Leave having out to see the groups.")
                : Optional.empty();
    }

    private static boolean isZero(@Nullable Object count) {
        return count instanceof Number number && number.longValue() == 0;
    }

    private String noRows(Map<String, ?> report) {
        List<String> others = tables.otherCollections();
        String advice = "matches".equals(report.get("plan"))
                ? "To pass matches, a value needs every word of the text, or to mean it as a whole: give fewer words, or"
                        + " min_score: 0 for the nearest rows."
                : "Text is compared exactly, case included: find the stored spelling with find_value, or filter with"
                        + " ignore_case: true or matches.";
        return "No row passed. " + advice
                + (others.isEmpty() ? "" : " Other collections: " + Tables.listed(others) + ".");
    }

    private static Stream<Map<String, ?>> reports(QueryResult result) {
        return Parsed.objectAt(result.extensions(), "fields").values().stream().map(Parsed::object);
    }
}
