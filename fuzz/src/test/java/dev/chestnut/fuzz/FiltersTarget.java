package dev.chestnut.fuzz;

import static dev.chestnut.fuzz.Oracles.expect;
import static dev.chestnut.fuzz.Oracles.expectEqual;
import static dev.chestnut.fuzz.Oracles.unlessRefused;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import com.google.common.hash.Hashing;
import dev.chestnut.api.Chestnut;
import dev.chestnut.api.ExportRequest;
import dev.chestnut.api.FileFormat;
import dev.chestnut.api.QueryRequest;
import dev.chestnut.api.QueryResult;
import dev.chestnut.api.Scope;
import dev.chestnut.core.schema.Json;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** An order, as {@code FIELD [DIRECTION [FIELD]]}, and then JSON: a filter, or the parts of a cursor. */
public final class FiltersTarget {
    private static final Chestnut CHESTNUT = Stores.filled();
    private static final String QUERY = """
            query($where: TFilter, $by: String, $direction: SortDirection, $then: [SortField!], $after: String) {
              t(where: $where, order_by: $by, direction: $direction, then_by: $then, after: $after) {
                _cursor
              }
            }""";

    private FiltersTarget() {}

    public static void fuzzerTestOneInput(byte[] input) {
        Lines lines = Lines.of(input);
        Map<String, Object> variables = order(Splitter.on(' ').splitToList(lines.first()));
        switch (parse(lines.text())) {
            case Map<?, ?> where -> {
                checkComplement(where);
                variables.put("where", where);
                cursors(variables).ifPresent(all -> checkPaging(variables, all));
            }
            case List<?> parts -> cursors(variables).ifPresent(all -> checkCursor(variables, all.getFirst(), parts));
            case null, default -> cursors(with(variables, "after", lines.text()));
        }
    }

    static Map<String, Object> order(List<String> words) {
        Map<String, Object> variables = new HashMap<>(Map.of("by", words.getFirst()));
        variables.put("direction", words.contains("DESC") ? "DESC" : "ASC");
        variables.put(
                "then", words.stream().skip(2).map(by -> Map.of("field", by)).toList());
        return variables;
    }

    /** Each row passes either a filter or its "not". */
    private static void checkComplement(Map<?, ?> where) {
        count(Map.of("and", where))
                .ifPresent(passed -> count(Map.of("not", where))
                        .ifPresent(rest -> expectEqual(passed + rest, (long) Stores.ROWS, "A filter parts the rows")));
    }

    /** Any row's cursor leads to just the rows that follow it. */
    private static void checkPaging(Map<String, Object> variables, List<String> all) {
        for (int i = 0; i < all.size(); i += 2) {
            Optional<List<String>> rest = cursors(with(variables, "after", all.get(i)));
            expectEqual(rest, Optional.of(all.subList(i + 1, all.size())), "A cursor reads back");
        }
    }

    /** The parts get a sound tag and checksum, which chance would never find. Any place has the last rows after it. */
    private static void checkCursor(Map<String, Object> variables, String sound, List<?> given) {
        List<Object> parts = new ArrayList<>(given);
        if (!parts.isEmpty()) {
            parts.set(0, ((List<?>) parse(new String(Base64.getUrlDecoder().decode(sound), UTF_8))).getFirst());
        }
        parts.add(Hashing.crc32().hashString(Json.write(parts), UTF_8).toString());
        String cursor = Base64.getUrlEncoder().encodeToString(Json.write(parts).getBytes(UTF_8));
        List<String> all = cursors(variables).orElseThrow();
        cursors(with(variables, "after", cursor))
                .ifPresent(rest -> expectEqual(rest, all.subList(all.size() - rest.size(), all.size()), "One order"));
    }

    private static Optional<Long> count(Map<String, ?> where) {
        ExportRequest request = ExportRequest.of("t", FileFormat.JSONL).withWhere(where);
        return unlessRefused(() -> CHESTNUT.export(Scope.DEFAULT, request, OutputStream.nullOutputStream()));
    }

    /** Those of the rows that the query lists, or none if it is refused. */
    static Optional<List<String>> cursors(Map<String, Object> variables) {
        QueryResult result =
                CHESTNUT.query(Scope.DEFAULT, QueryRequest.of(QUERY).withVariables(variables));
        for (Map<String, Object> error : result.errors()) {
            Object code = error.get("extensions") instanceof Map<?, ?> more ? more.get("code") : null;
            expect(Oracles.isClear(String.valueOf(code), (String) error.get("message")), "Not a clear error", error);
        }
        return result.data() != null && result.data().get("t") instanceof List<?> rows
                ? Optional.of(rows.stream()
                        .map(row -> (String) ((Map<?, ?>) row).get("_cursor"))
                        .toList())
                : Optional.empty();
    }

    private static Map<String, Object> with(Map<String, Object> variables, String name, Object value) {
        Map<String, Object> more = new HashMap<>(variables);
        more.put(name, value);
        return more;
    }

    private static Object parse(String json) {
        try {
            return Json.MAPPER.readValue(json, Object.class);
        } catch (IOException | NumberFormatException notJson) {
            return null;
        }
    }
}
