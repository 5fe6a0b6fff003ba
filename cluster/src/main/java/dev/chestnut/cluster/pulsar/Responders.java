package dev.chestnut.cluster.pulsar;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.google.common.base.Strings;
import dev.chestnut.api.Chestnut;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.NearestRequest;
import dev.chestnut.api.QueryRequest;
import dev.chestnut.api.QueryResult;
import dev.chestnut.api.SearchRequest;
import dev.chestnut.cluster.pulsar.Delivery.Outcome;
import dev.chestnut.core.schema.Json;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Answers the specification's two kinds of request. A reply carries its request's {@code id} property. */
record Responders(Chestnut chestnut, Broker broker, Consumer<String> notices) {

    record RowsRequest(
            String user, String collection, String query, Map<String, Object> variables, String operationName) {}

    /** {@code data} is a string that holds JSON. */
    record RowsResponse(
            @Nullable Failure error, @Nullable String data, List<QueryError> errors, Map<String, Object> extensions) {}

    record QueryError(Object message, List<String> path, Object extensions) {
        static QueryError of(Map<String, Object> error) {
            List<?> path = error.get("path") instanceof List<?> steps ? steps : List.of();
            return new QueryError(
                    error.getOrDefault("message", ""),
                    path.stream().map(String::valueOf).toList(),
                    error.getOrDefault("extensions", Map.of()));
        }
    }

    record VectorsRequest(
            String user,
            String collection,
            String schemaName,
            String indexName,
            int limit,
            @JsonSetter(contentNulls = Nulls.FAIL) float[] vector,
            @JsonSetter(contentNulls = Nulls.FAIL) List<float[]> vectors,
            Map<String, Object> attributes) {}

    record VectorsResponse(@Nullable Failure error, List<IndexMatch> matches) {}

    record IndexMatch(String indexName, List<String> indexValue, String text, double score) {}

    record Failure(String type, String message) {}

    Outcome rows(Delivery delivery) {
        return reply(
                delivery,
                TopicKind.ROWS_RESPONSES,
                () -> query(delivery.address(), delivery.read(RowsRequest.class)),
                reason -> new RowsResponse(new Failure("rows-query-error", reason), null, List.of(), Map.of()));
    }

    Outcome vectors(Delivery delivery) {
        return reply(
                delivery,
                TopicKind.VECTORS_RESPONSES,
                () -> new VectorsResponse(null, nearest(delivery.address(), delivery.read(VectorsRequest.class))),
                reason -> new VectorsResponse(new Failure("row-embeddings-query-error", reason), List.of()));
    }

    private RowsResponse query(Address address, RowsRequest request) {
        QueryResult result = chestnut.query(
                address.scope(request.user(), request.collection()),
                new QueryRequest(request.query(), request.variables(), Strings.emptyToNull(request.operationName())));
        return new RowsResponse(
                null,
                result.data() == null ? null : Json.write(result.data()),
                result.errors().stream().map(QueryError::of).toList(),
                result.extensions());
    }

    private List<IndexMatch> nearest(Address address, VectorsRequest request) {
        if (!request.attributes().isEmpty()) {
            throw new ChestnutException(
                    ErrorCode.INVALID_REQUEST,
                    "\"attributes\" can't be used, as rows have none. Filter with GraphQL's matches and where.");
        }
        NearestRequest nearest = new NearestRequest(
                request.vector().length > 0 ? List.of(request.vector()) : request.vectors(),
                request.schemaName(),
                Strings.emptyToNull(request.indexName()),
                request.limit() == 0 ? SearchRequest.DEFAULT_LIMIT : request.limit());
        try {
            return chestnut.nearest(address.scope(request.user(), request.collection()), nearest).stream()
                    .map(match -> new IndexMatch(match.indexName(), match.indexValue(), match.text(), match.score()))
                    .toList();
        } catch (ChestnutException e) {
            if (e.code() != ErrorCode.NOT_FOUND) {
                throw e;
            }
            return List.of();
        }
    }

    private Outcome reply(
            Delivery delivery, TopicKind kind, Supplier<Object> answer, Function<String, Object> refusal) {
        byte[] body;
        try {
            body = Bodies.write(answer.get());
        } catch (RuntimeException e) {
            body = Bodies.write(refusal.apply(String.valueOf(e instanceof ChestnutException ? e.getMessage() : e)));
        }
        if (body.length > Broker.MOST_BYTES) {
            body = Bodies.write(refusal.apply("The answer takes %s bytes, and a message holds %s. Ask for less."
                    .formatted(body.length, Broker.MOST_BYTES)));
        }
        try {
            broker.send(
                    kind,
                    delivery.address(),
                    Map.of("id", Strings.nullToEmpty(delivery.message().getProperty("id"))),
                    body);
        } catch (ChestnutException e) {
            notices.accept("A reply was lost. " + e.getMessage());
        }
        return Outcome.DONE;
    }
}
