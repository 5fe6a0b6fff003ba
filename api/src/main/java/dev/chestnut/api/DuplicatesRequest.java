package dev.chestnut.api;

import java.util.List;
import java.util.Map;

/**
 * How a table's rows are compared with each other.
 *
 * @param on fields that should mean the same. If there are none, every field but the key and those of {@code same}
 * @param same fields that must be equal
 * @param where a GraphQL filter as parsed JSON; empty passes every row
 * @param explain whether each row of a group says why it is there
 */
public record DuplicatesRequest(
        String schema, List<String> on, List<String> same, Map<String, ?> where, boolean explain) {

    public static DuplicatesRequest of(String schema) {
        return new DuplicatesRequest(schema, List.of(), List.of(), Map.of(), false);
    }

    public DuplicatesRequest withOn(List<String> on) {
        return new DuplicatesRequest(schema, on, same, where, explain);
    }

    public DuplicatesRequest withSame(List<String> same) {
        return new DuplicatesRequest(schema, on, same, where, explain);
    }

    public DuplicatesRequest withWhere(Map<String, ?> where) {
        return new DuplicatesRequest(schema, on, same, where, explain);
    }

    public DuplicatesRequest withExplain(boolean explain) {
        return new DuplicatesRequest(schema, on, same, where, explain);
    }
}
