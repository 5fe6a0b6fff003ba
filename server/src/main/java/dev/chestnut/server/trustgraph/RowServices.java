package dev.chestnut.server.trustgraph;

import dev.chestnut.api.Chestnut;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.Match;
import dev.chestnut.api.NearestRequest;
import dev.chestnut.api.QueryRequest;
import dev.chestnut.api.Scope;
import dev.chestnut.api.SearchRequest;
import dev.chestnut.server.http.Arguments;
import dev.chestnut.server.http.GraphQlReply;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** A flow's services: {@code embeddings}, {@code row-embeddings} and {@code rows}. */
final class RowServices {
    private final Chestnut chestnut;
    private final SharedSchemas sharedSchemas;

    record IndexMatch(String indexName, List<String> indexValue, String text, double score) {
        static IndexMatch of(Match match) {
            return new IndexMatch(match.indexName(), match.indexValue(), match.text(), match.score());
        }
    }

    RowServices(Chestnut chestnut, SharedSchemas sharedSchemas) {
        this.chestnut = chestnut;
        this.sharedSchemas = sharedSchemas;
    }

    Object embeddings(Arguments request) {
        List<String> texts = request.optionalText("text").map(List::of).orElseGet(request::textsToEmbed);
        return Map.of("vectors", chestnut.embed(texts));
    }

    Object rowEmbeddings(Sender sender, Arguments request) {
        if (!request.map("attributes").isEmpty()) {
            throw request.invalid(
                    "attributes", "can't be used, as rows have none. Filter with GraphQL's matches and where");
        }
        sharedSchemas.lendTo(sender);
        List<Match> matches;
        try {
            matches = find(sender.scope(request), request);
        } catch (ChestnutException e) {
            if (e.code() != ErrorCode.NOT_FOUND) {
                throw e;
            }
            matches = List.of();
        }
        return Map.of("matches", matches.stream().map(IndexMatch::of).toList());
    }

    Object rows(Sender sender, Arguments request) {
        String operation = Sender.name(request, "operation_name")
                .or(() -> Sender.name(request, "operationName"))
                .orElse(null);
        QueryRequest query = QueryRequest.of(request.text("query"))
                .withVariables(request.map("variables"))
                .withOperationName(operation);
        sharedSchemas.lendTo(sender);
        return GraphQlReply.of(chestnut.query(sender.scope(request), query));
    }

    private List<Match> find(Scope scope, Arguments request) {
        String schema = Sender.name(request, "schema_name").orElse(null);
        String index = Sender.name(request, "index_name").orElse(null);
        int limit = Sender.limit(request).orElse(SearchRequest.DEFAULT_LIMIT);
        List<float[]> vectors = request.optional("vector", float[].class)
                .map(vector -> List.of(vector))
                .orElseGet(() -> request.list("vectors", float[].class));
        if (!vectors.isEmpty()) {
            return chestnut.nearest(
                    scope,
                    new NearestRequest(
                            vectors, Objects.requireNonNullElse(schema, NearestRequest.EVERY_SCHEMA), index, limit));
        }
        String text = request.optionalText("text")
                .orElseThrow(() -> request.invalid("text", "is missing, and so are \"vector\" and \"vectors\""));
        SearchRequest search = SearchRequest.of(text)
                .withSchema(schema)
                .withIndex(index)
                .withLimit(limit)
                .withRows(0);
        return chestnut.search(scope, search).matches();
    }
}
