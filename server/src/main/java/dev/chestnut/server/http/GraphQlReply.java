package dev.chestnut.server.http;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.chestnut.api.QueryResult;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A GraphQL response as it is sent: clients take the mere presence of {@code errors} for a failure. */
public record GraphQlReply(
        @Nullable Map<String, Object> data,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Map<String, Object>> errors,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) Map<String, Object> extensions) {

    public static GraphQlReply of(QueryResult result) {
        return new GraphQlReply(result.data(), result.errors(), result.extensions());
    }
}
