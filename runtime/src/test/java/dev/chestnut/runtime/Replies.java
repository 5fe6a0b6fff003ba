package dev.chestnut.runtime;

import static com.google.common.collect.Iterables.getOnlyElement;
import static org.assertj.core.api.Assertions.assertThat;

import dev.chestnut.api.QueryResult;
import java.util.List;
import java.util.Map;

/** Reads the reply to a query with one top-level field. */
@SuppressWarnings("unchecked")
final class Replies {
    private Replies() {}

    static List<Map<String, Object>> rows(QueryResult result) {
        assertThat(result.errors()).isEmpty();
        return (List<Map<String, Object>>) getOnlyElement(result.data().values());
    }

    static List<Object> column(QueryResult result, String field) {
        return rows(result).stream().map(row -> row.get(field)).toList();
    }

    /** What the extensions say about the field. */
    static Map<String, Object> report(QueryResult result) {
        assertThat(result.errors()).isEmpty();
        return getOnlyElement(
                ((Map<String, Map<String, Object>>) result.extensions().get("fields")).values());
    }

    static List<String> warnings(QueryResult result) {
        assertThat(result.errors()).isEmpty();
        return (List<String>) result.extensions().get("warnings");
    }

    /** The only error, as its code, a colon and its message. */
    static String error(QueryResult result) {
        assertThat(result.data()).isNull();
        Map<String, Object> error = getOnlyElement(result.errors());
        return ((Map<String, Object>) error.get("extensions")).get("code") + ": " + error.get("message");
    }
}
