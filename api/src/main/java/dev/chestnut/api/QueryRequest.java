package dev.chestnut.api;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A GraphQL request. */
public record QueryRequest(
        String query, Map<String, ?> variables, @Nullable String operationName) {

    public static QueryRequest of(String query) {
        return new QueryRequest(query, Map.of(), null);
    }

    public QueryRequest withVariables(Map<String, ?> variables) {
        return new QueryRequest(query, variables, operationName);
    }

    public QueryRequest withOperationName(@Nullable String operationName) {
        return new QueryRequest(query, variables, operationName);
    }
}
