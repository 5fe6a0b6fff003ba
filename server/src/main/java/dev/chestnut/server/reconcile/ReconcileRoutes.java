package dev.chestnut.server.reconcile;

import static io.javalin.http.HandlerType.GET;
import static io.javalin.http.HandlerType.POST;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.chestnut.api.Chestnut;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.Schema;
import dev.chestnut.api.Scope;
import dev.chestnut.server.http.Arguments;
import dev.chestnut.server.http.Call;
import dev.chestnut.server.http.Json;
import dev.chestnut.server.http.Origins;
import dev.chestnut.server.http.Routes;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.eclipse.jetty.util.Fields;
import org.eclipse.jetty.util.UrlEncoded;
import org.jspecify.annotations.Nullable;

/** A reconciliation service for each table. */
public record ReconcileRoutes(Chestnut chestnut, Origins origins) {
    private static final String SERVICE = "/v1/collections/{collection}/schemas/{schema}/reconcile";
    private static final int MOST_QUERIES = 1000;

    private interface Suggest {
        List<?> of(Suggestions suggestions, String prefix, int skipped);
    }

    public void addTo(Routes routes) {
        routes.forReadersWithKeyInUrl(
                GET, SERVICE, call -> answer(call, parameter(call, "queries"), parameter(call, "extend")));
        routes.forReadersWithKeyInUrl(POST, SERVICE, this::answerForm);
        routes.forReadersWithKeyInUrl(GET, SERVICE + "/preview", this::preview);
        routes.forReadersWithKeyInUrl(GET, SERVICE + "/properties", call -> {
            Reconciler table = open(call);
            call.reply(
                    new Extension(table.schema(), table.entities()).proposal(count(call, "limit", Integer.MAX_VALUE)));
        });
        addSuggest(routes, "entity", Suggestions::entities);
        addSuggest(routes, "property", Suggestions::properties);
        addSuggest(routes, "type", Suggestions::types);
    }

    private void addSuggest(Routes routes, String kind, Suggest suggest) {
        routes.forReadersWithKeyInUrl(GET, SERVICE + "/suggest/" + kind, call -> {
            String prefix = Objects.requireNonNullElse(parameter(call, "prefix"), "");
            call.reply(Map.of("result", suggest.of(new Suggestions(open(call)), prefix, count(call, "cursor", 0))));
        });
    }

    private void answerForm(Call call) throws IOException {
        String body = call.body();
        Fields form = new Fields(true);
        try {
            UrlEncoded.decodeUtf8To(body, 0, body.length(), form);
        } catch (IllegalArgumentException e) {
            throw new ChestnutException(ErrorCode.INVALID_REQUEST, "The form is not percent-encoded UTF-8.", e);
        }
        String queries = form.getValue("queries");
        String extend = form.getValue("extend");
        if (queries == null && extend == null) {
            throw new ChestnutException(
                    ErrorCode.INVALID_REQUEST, "Send a URL-encoded form, with JSON in \"queries\" or \"extend\".");
        }
        answer(call, queries, extend);
    }

    private void answer(Call call, @Nullable String queries, @Nullable String extend) throws IOException {
        Reconciler table = open(call);
        if (queries != null) {
            call.reply(results(table, queries));
        } else if (extend != null) {
            call.reply(new Extension(table.schema(), table.entities()).answer(Arguments.parse(extend)));
        } else {
            call.reply(Manifest.of(call, table.names()));
        }
    }

    private static Map<String, Object> results(Reconciler table, String json) {
        if (!(Json.parse(json) instanceof Map<?, ?> parsed)) {
            throw new ChestnutException(ErrorCode.INVALID_REQUEST, "\"queries\" must be JSON in braces: {...}.");
        }
        if (parsed.size() > MOST_QUERIES) {
            throw new ChestnutException(
                    ErrorCode.LIMIT_EXCEEDED, "A batch may hold " + MOST_QUERIES + " queries. Send several.");
        }
        Map<String, ?> batch = Arguments.of(Map.of()).asMap("queries", parsed);
        Map<String, Query> queries = new LinkedHashMap<>();
        batch.keySet()
                .forEach(id -> queries.put(id, Query.of(Arguments.of(batch).group(id))));
        Map<String, Object> results = new LinkedHashMap<>();
        queries.forEach((id, query) -> results.put(
                id,
                Map.of(
                        "result",
                        table.candidates(query).stream()
                                .map(candidate -> describe(candidate, table.names()))
                                .toList())));
        return results;
    }

    /** Scores are out of 100, since OpenRefine shows them as whole numbers. */
    private static Map<String, Object> describe(Reconciler.Candidate candidate, Names names) {
        return Map.of(
                "id", candidate.entity().id(),
                "name", names.of(candidate.entity()),
                "description", names.description(candidate.entity()),
                "type", List.of(names.type()),
                "score", BigDecimal.valueOf(candidate.score()).movePointRight(2).setScale(1, RoundingMode.DOWN),
                "match", candidate.match());
    }

    private void preview(Call call) throws IOException {
        Reconciler table = open(call);
        String id = Objects.requireNonNullElse(parameter(call, "id"), "");
        Entity entity = table.entities()
                .byId(id)
                .orElseThrow(
                        () -> new ChestnutException(ErrorCode.NOT_FOUND, "No row has the id " + Json.text(id) + "."));
        call.context().header("Content-Security-Policy", Preview.policy(origins));
        call.context().header("Referrer-Policy", "no-referrer");
        call.output("text/html; charset=utf-8")
                .write(Preview.html(entity, table.names()).getBytes(UTF_8));
    }

    private Reconciler open(Call call) {
        if (parameter(call, "callback") != null) {
            throw new ChestnutException(
                    ErrorCode.INVALID_REQUEST,
                    "JSONP is not served, since any site could read it. Allow this page's origin when the server starts.");
        }
        Scope scope = call.scope();
        Schema schema = chestnut.schemas().get(scope.tenant(), call.path("schema"));
        if (chestnut.collections().list(scope.tenant()).stream()
                .noneMatch(collection -> collection.id().equals(scope.collection()))) {
            throw new ChestnutException(
                    ErrorCode.NOT_FOUND, "There is no collection " + Json.text(scope.collection()) + ".");
        }
        return new Reconciler(chestnut, scope, schema, new Entities(chestnut, scope, schema), new Names(schema));
    }

    private static @Nullable String parameter(Call call, String name) {
        return call.context().queryParam(name);
    }

    private static int count(Call call, String name, int absent) {
        String given = parameter(call, name);
        if (given != null && !given.matches("\\d{1,9}")) {
            throw new ChestnutException(ErrorCode.INVALID_REQUEST, Json.text(name) + " must be a whole number.");
        }
        return given == null ? absent : Integer.parseInt(given);
    }
}
