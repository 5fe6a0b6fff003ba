package dev.chestnut.graphql;

import dev.chestnut.api.ErrorCode;
import graphql.language.SourceLocation;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A fault in a query, as the entries of a response's {@code errors}. */
final class QueryFailure extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final transient List<Map<String, Object>> errors;

    QueryFailure(List<Map<String, Object>> errors) {
        super(null, null, false, false);
        this.errors = errors;
    }

    static QueryFailure of(ErrorCode code, String message) {
        return new QueryFailure(List.of(error(code, message, List.of(), List.of())));
    }

    static Map<String, Object> error(
            ErrorCode code, String message, List<SourceLocation> locations, List<String> path) {
        Map<String, Object> error = new LinkedHashMap<>();
        error.put("message", message);
        List<Map<String, Object>> places = locations.stream()
                .filter(location -> location.getLine() > 0)
                .map(QueryFailure::place)
                .toList();
        if (!places.isEmpty()) {
            error.put("locations", places);
        }
        if (!path.isEmpty()) {
            error.put("path", path);
        }
        error.put("extensions", Map.of("code", code.id()));
        return error;
    }

    List<Map<String, Object>> errors() {
        return errors;
    }

    private static Map<String, Object> place(SourceLocation location) {
        Map<String, Object> place = new LinkedHashMap<>();
        place.put("line", location.getLine());
        place.put("column", location.getColumn());
        return place;
    }
}
