package dev.chestnut.server.v1;

import static dev.chestnut.server.v1.V1Api.COLLECTION;
import static io.javalin.http.HandlerType.GET;
import static io.javalin.http.HandlerType.POST;

import dev.chestnut.api.AskRequest;
import dev.chestnut.api.Chestnut;
import dev.chestnut.api.QueryRequest;
import dev.chestnut.api.QueryResult;
import dev.chestnut.server.http.Arguments;
import dev.chestnut.server.http.Call;
import dev.chestnut.server.http.GraphQlReply;
import dev.chestnut.server.http.Json;
import dev.chestnut.server.http.Routes;
import java.io.IOException;
import java.util.Collections;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.eclipse.jetty.http.QuotedQualityCSV;
import org.jspecify.annotations.Nullable;

/** GraphQL over HTTP, in either of its specification's media types. */
final class GraphQlRoutes {
    private static final String RESPONSE_TYPE = "application/graphql-response+json";
    private static final Set<String> OFFERED = Set.of(RESPONSE_TYPE, "application/json", "application/*", "*/*");

    private final Chestnut chestnut;

    GraphQlRoutes(Chestnut chestnut) {
        this.chestnut = chestnut;
    }

    void addTo(Routes routes) {
        routes.forReaders(POST, COLLECTION + "/graphql", this::queryInBody);
        routes.forReaders(GET, COLLECTION + "/graphql", this::queryInUrl);
        routes.forReaders(POST, COLLECTION + "/ask", this::ask);
        routes.forReaders(
                GET, "/v1/graphql-names", call -> call.reply(Map.of("names", chestnut.graphQlNames(call.tenant()))));
    }

    private void ask(Call call) throws IOException {
        call.reply(chestnut.ask(call.scope(), call.arguments().as(AskRequest.class)));
    }

    /** GraphQL clients add keys of their own, so this route alone ignores those that it doesn't know. */
    private void queryInBody(Call call) throws IOException {
        query(call, call.arguments());
    }

    private void queryInUrl(Call call) throws IOException {
        Map<String, @Nullable Object> given = new HashMap<>();
        call.context()
                .queryParamMap()
                .keySet()
                .forEach(name -> given.put(name, call.context().queryParam(name)));
        given.computeIfPresent(
                "variables", (name, json) -> json.toString().isBlank() ? null : Json.parse(json.toString()));
        query(call, Arguments.of(given));
    }

    private void query(Call call, Arguments given) throws IOException {
        QueryRequest request = new QueryRequest(
                given.text("query"),
                given.map("variables"),
                given.optionalText("operationName").orElse(null));
        QueryResult result = chestnut.query(call.scope(), request);
        call.context().header("Vary", "Accept");
        if (!prefersResponseType(call)) {
            call.reply(GraphQlReply.of(result));
            return;
        }
        // Only an error that arose while a field was read has a path. Any other means that the query never ran.
        boolean ran = result.data() != null || result.errors().stream().anyMatch(error -> error.containsKey("path"));
        call.context().status(ran ? 200 : 400);
        call.reply(
                RESPONSE_TYPE + "; charset=utf-8", ran ? GraphQlReply.of(result) : Map.of("errors", result.errors()));
    }

    /** A client that names neither type, or accepts anything, gets plain JSON, which every client reads. */
    private static boolean prefersResponseType(Call call) {
        QuotedQualityCSV accepted = new QuotedQualityCSV(QuotedQualityCSV.MOST_SPECIFIC_MIME_ORDERING);
        try {
            Collections.list(call.context().req().getHeaders("Accept")).forEach(accepted::addValue);
        } catch (IllegalArgumentException malformed) {
            return false;
        }
        return accepted.getValues().stream()
                .map(type -> type.split(";", 2)[0].strip().toLowerCase(Locale.ROOT))
                .filter(OFFERED::contains)
                .findFirst()
                .filter(RESPONSE_TYPE::equals)
                .isPresent();
    }
}
