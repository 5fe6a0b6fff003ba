package dev.chestnut.client;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.chestnut.api.AskRequest;
import dev.chestnut.api.AskResult;
import dev.chestnut.api.CatchUpReport;
import dev.chestnut.api.CatchUpRequest;
import dev.chestnut.api.CheckReport;
import dev.chestnut.api.Chestnut;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.CollectionCatalog;
import dev.chestnut.api.Config;
import dev.chestnut.api.Decisions;
import dev.chestnut.api.DuplicatesFileRequest;
import dev.chestnut.api.DuplicatesRequest;
import dev.chestnut.api.DuplicatesResult;
import dev.chestnut.api.DuplicatesSummary;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.ExportRequest;
import dev.chestnut.api.GraphQlNames;
import dev.chestnut.api.Input;
import dev.chestnut.api.Keys;
import dev.chestnut.api.LoadOptions;
import dev.chestnut.api.LoadReport;
import dev.chestnut.api.Match;
import dev.chestnut.api.MatchFileRequest;
import dev.chestnut.api.MatchRequest;
import dev.chestnut.api.MatchSummary;
import dev.chestnut.api.NearestRequest;
import dev.chestnut.api.Progress;
import dev.chestnut.api.QueryRequest;
import dev.chestnut.api.QueryResult;
import dev.chestnut.api.Rejections;
import dev.chestnut.api.Reviews;
import dev.chestnut.api.RowMatch;
import dev.chestnut.api.Schemas;
import dev.chestnut.api.Scope;
import dev.chestnut.api.SearchRequest;
import dev.chestnut.api.SearchResult;
import dev.chestnut.api.Status;
import dev.chestnut.api.SuggestRequest;
import dev.chestnut.api.Suggestion;
import dev.chestnut.api.UnmatchedFile;
import dev.chestnut.api.WriteReport;
import dev.chestnut.api.WriteRequest;
import dev.chestnut.client.Transport.Body;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A Chestnut that a server holds. It gives the results and errors of an embedded one, and fails with
 * {@link ErrorCode#UNAVAILABLE} when the server is busy or can't be reached.
 *
 * <p>Before it fails so, a read or a {@link #write} is sent again up to four times, over about four seconds. Each write
 * gets an idempotency key, so its rows are stored once. Loads, deletes and other changes are sent once.
 *
 * <p>With a key, the tenant "default" means the key's own, and any other tenant is {@link ErrorCode#FORBIDDEN}.
 */
public final class ChestnutClient implements Chestnut {
    private static final int TEXTS_PER_REQUEST = 256;

    private final Transport server;

    /**
     * Connects on first use.
     *
     * @param url such as {@code http://127.0.0.1:8088}
     * @param token a key's token, or null for a server with no keys
     */
    public ChestnutClient(String url, @Nullable String token) {
        this(url, token, null, Retries.USUAL.most());
    }

    /**
     * Likewise, but a request fails with {@link ErrorCode#UNAVAILABLE} if it takes longer than the timeout, from
     * connecting to the end of its reply. The server may still finish it.
     */
    public ChestnutClient(String url, @Nullable String token, Duration timeout) {
        this(url, token, timeout, Retries.USUAL.most());
    }

    /**
     * Likewise, with a choice of how long to go on trying.
     *
     * @param timeout null for none
     * @param retries how many times a read or a write may be sent again. The pauses double, up to about eight seconds.
     */
    public ChestnutClient(String url, @Nullable String token, @Nullable Duration timeout, int retries) {
        if (retries < 0) {
            throw new ChestnutException(ErrorCode.INVALID_REQUEST, "The number of retries must be 0 or more.");
        }
        if (timeout != null && !timeout.isPositive()) {
            throw new ChestnutException(ErrorCode.INVALID_REQUEST, "A timeout must be more than zero.");
        }
        server = new Transport(url, token, timeout, new Retries(retries));
    }

    @Override
    public LoadReport load(Scope scope, List<Input> inputs, LoadOptions options, Progress progress) {
        Path rejects = options.rejects();
        ObjectNode request = Json.tree(options).put("rejects", rejects != null);
        try (Upload upload = new Upload();
                OutputStream file = rejects == null ? OutputStream.nullOutputStream() : new FileOnDemand(rejects)) {
            JsonNode report = server.stream(Route.of(scope).then("load"), upload.body(inputs, request), file, progress);
            return Json.read(report, LoadReport.class);
        } catch (IOException e) {
            throw new ChestnutException(ErrorCode.UNAVAILABLE, "Cannot write " + rejects + ": " + e.getMessage(), e);
        }
    }

    @Override
    public WriteReport write(Scope scope, WriteRequest request) {
        String key = Objects.requireNonNullElseGet(
                request.idempotencyKey(), () -> UUID.randomUUID().toString());
        return Json.read(server.write(Route.of(scope).then("rows"), request, key), WriteReport.class);
    }

    @Override
    public long delete(Scope scope, String schema, Map<String, ?> where, long maxRows) {
        Map<String, Object> body = new HashMap<>(Map.of("schema", schema, "where", where));
        if (maxRows != Long.MAX_VALUE) {
            body.put("max_rows", maxRows);
        }
        return server.post(Route.of(scope).then("delete"), body).path("deleted").asLong();
    }

    @Override
    public QueryResult query(Scope scope, QueryRequest request) {
        Map<String, @Nullable Object> body = new HashMap<>();
        body.put("query", request.query());
        body.put("variables", request.variables());
        body.put("operationName", request.operationName());
        JsonNode reply = server.read(Route.of(scope).then("graphql"), body);
        // The server leaves it out when it is empty.
        reply.withObjectProperty("extensions");
        return Json.read(reply, QueryResult.class);
    }

    @Override
    public AskResult ask(Scope scope, AskRequest request) {
        return Json.read(server.read(Route.of(scope).then("ask"), request), AskResult.class);
    }

    @Override
    public List<GraphQlNames> graphQlNames(String tenant) {
        return Json.readList(server.get(Route.of(tenant, "graphql-names")).path("names"), GraphQlNames.class);
    }

    @Override
    public SearchResult search(Scope scope, SearchRequest request) {
        return Json.read(server.read(Route.of(scope).then("search"), request), SearchResult.class);
    }

    @Override
    public List<Suggestion> suggest(Scope scope, SuggestRequest request) {
        return Json.readList(
                server.read(Route.of(scope).then("suggest"), request).path("matches"), Suggestion.class);
    }

    @Override
    public List<Match> nearest(Scope scope, NearestRequest request) {
        return Json.readList(
                server.read(Route.of(scope).then("nearest"), request).path("matches"), Match.class);
    }

    @Override
    public List<float[]> embed(List<String> texts) {
        List<float[]> vectors = new ArrayList<>();
        for (int from = 0; from < texts.size(); from += TEXTS_PER_REQUEST) {
            List<String> batch = texts.subList(from, Math.min(from + TEXTS_PER_REQUEST, texts.size()));
            JsonNode reply = server.read(Route.of("embeddings"), Map.of("texts", batch));
            vectors.addAll(Json.readList(reply.path("vectors"), float[].class));
        }
        return vectors;
    }

    @Override
    public List<RowMatch> match(Scope scope, MatchRequest request, List<Map<String, String>> rows) {
        ObjectNode body = Json.tree(request).putPOJO("rows", rows);
        return Json.readList(server.read(Route.of(scope).then("match"), body).path("results"), RowMatch.class);
    }

    @Override
    public MatchSummary matchFile(
            Scope scope,
            MatchFileRequest request,
            Input input,
            OutputStream out,
            @Nullable UnmatchedFile unmatched,
            Progress progress) {
        ObjectNode options =
                flattened(request, "match").putPOJO("unmatched", unmatched == null ? null : unmatched.format());
        Map<String, OutputStream> files = Map.of(
                Transport.CHUNK,
                out,
                "unmatched_chunk",
                unmatched == null ? OutputStream.nullOutputStream() : unmatched.out());
        try (Upload upload = new Upload()) {
            Body body = upload.body(List.of(input), options);
            return Json.read(
                    server.stream(Route.of(scope).then("match-file"), body, files, progress), MatchSummary.class);
        }
    }

    @Override
    public DuplicatesResult duplicates(Scope scope, DuplicatesRequest request, Progress progress) {
        return Json.read(
                server.stream(Route.of(scope).then("duplicates"), Body.of(request), Map.of(), progress),
                DuplicatesResult.class);
    }

    @Override
    public DuplicatesSummary duplicatesFile(
            Scope scope, DuplicatesFileRequest request, OutputStream out, Progress progress) {
        Body body = Body.of(flattened(request, "duplicates"));
        return Json.read(
                server.stream(Route.of(scope).then("duplicates-file"), body, out, progress), DuplicatesSummary.class);
    }

    /** The server takes the options of a file beside those of the comparison. */
    static ObjectNode flattened(Object request, String comparison) {
        ObjectNode options = Json.tree(request);
        return options.setAll((ObjectNode) options.remove(comparison));
    }

    @Override
    public long export(Scope scope, ExportRequest request, OutputStream out) {
        return server.download(Route.of(scope).then("export"), request, out)
                .path("rows")
                .asLong();
    }

    @Override
    public Schemas schemas() {
        return new RemoteSchemas(server);
    }

    @Override
    public CollectionCatalog collections() {
        return new RemoteCollections(server);
    }

    @Override
    public Decisions decisions() {
        return new RemoteDecisions(server);
    }

    @Override
    public Keys keys() {
        return new RemoteKeys(server);
    }

    @Override
    public Config config() {
        return new RemoteConfig(server);
    }

    @Override
    public Rejections rejections() {
        return new RemoteRejections(server);
    }

    @Override
    public Reviews reviews() {
        return new RemoteReviews(server);
    }

    @Override
    public Status status(String tenant) {
        return Json.read(server.get(Route.of(tenant, "status")), Status.class);
    }

    @Override
    public void checkHealth() {
        server.send("GET", Route.HEALTH, Body.NONE);
    }

    @Override
    public CatchUpReport catchUp(Scope scope, CatchUpRequest request, Progress progress) {
        Route route = Route.of(scope).then("catch-up");
        return Json.read(
                server.stream(route, Body.of(request), OutputStream.nullOutputStream(), progress), CatchUpReport.class);
    }

    @Override
    public CheckReport check(String tenant, Progress progress) {
        return check(tenant, false, progress);
    }

    @Override
    public CheckReport repair(String tenant, Progress progress) {
        return check(tenant, true, progress);
    }

    private CheckReport check(String tenant, boolean repair, Progress progress) {
        return Json.read(
                server.stream(
                        Route.of(tenant, "check"),
                        Body.of(Map.of("repair", repair)),
                        OutputStream.nullOutputStream(),
                        progress),
                CheckReport.class);
    }

    @Override
    public void close() {
        server.close();
    }
}
