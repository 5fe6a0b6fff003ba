package dev.chestnut.runtime.internal;

import com.google.common.base.Suppliers;
import dev.chestnut.api.CatchUpReport;
import dev.chestnut.api.CatchUpRequest;
import dev.chestnut.api.CheckReport;
import dev.chestnut.api.Chestnut;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.CollectionCatalog;
import dev.chestnut.api.Config;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.ExportRequest;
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
import dev.chestnut.api.RowMatch;
import dev.chestnut.api.Schemas;
import dev.chestnut.api.Scope;
import dev.chestnut.api.SearchRequest;
import dev.chestnut.api.SearchResult;
import dev.chestnut.api.Status;
import dev.chestnut.api.WriteReport;
import dev.chestnut.api.WriteRequest;
import dev.chestnut.core.catalog.StoredConfig;
import dev.chestnut.core.catalog.StoredKeys;
import dev.chestnut.core.catalog.StoredRejections;
import dev.chestnut.core.engine.AdmittedCatalog;
import dev.chestnut.core.engine.Calls;
import dev.chestnut.core.engine.Engine;
import dev.chestnut.core.engine.EngineCollections;
import dev.chestnut.core.engine.EngineSchemas;
import dev.chestnut.core.engine.Snapshot;
import dev.chestnut.core.port.Catalog;
import dev.chestnut.core.port.Ports;
import dev.chestnut.core.query.Filter;
import dev.chestnut.core.query.Selector;
import dev.chestnut.core.rank.Ranker;
import dev.chestnut.core.schema.Suggestions;
import dev.chestnut.core.search.Searcher;
import dev.chestnut.core.table.Row;
import dev.chestnut.core.table.Table;
import dev.chestnut.formats.Exporter;
import dev.chestnut.formats.Loader;
import dev.chestnut.formats.match.FileMatcher;
import dev.chestnut.graphql.GraphQlService;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Hands each call to the module whose job it is. */
final class EngineChestnut implements Chestnut {
    private final Engine engine;
    private final Calls calls;
    private final Searcher searcher;
    private final Supplier<GraphQlService> graphQl;
    private final Keys keys;
    private final Config config;
    private final Rejections rejections;

    EngineChestnut(Engine engine, Ranker ranker) {
        Ports ports = engine.ports();
        this.engine = engine;
        this.calls = engine.calls();
        this.searcher = new Searcher(ports.rows(), ports.spelling(), ports.vectors(), engine.models(), ranker);
        // Most commands never query, and GraphQL's classes are slow to load.
        this.graphQl = Suppliers.memoize(() -> new GraphQlService(ports.rows(), searcher.fuzzyLookup()));
        Catalog catalog = new AdmittedCatalog(ports.catalog(), calls);
        this.keys = new StoredKeys(catalog);
        this.config = new StoredConfig(catalog);
        this.rejections = new StoredRejections(catalog);
    }

    @Override
    public LoadReport load(Scope scope, List<Input> inputs, LoadOptions options, Progress progress) {
        Supplier<LoadReport> load = () -> Loader.load(engine.writes(scope), inputs, options, progress);
        return options.dryRun() ? calls.read(load) : calls.write(scope.tenant(), load);
    }

    @Override
    public WriteReport write(Scope scope, WriteRequest request) {
        return calls.write(scope.tenant(), () -> engine.writes(scope).write(request));
    }

    @Override
    public long delete(Scope scope, String schema, Map<String, ?> where) {
        return calls.write(scope.tenant(), () -> {
            try (Snapshot snapshot = engine.snapshot(scope)) {
                Table table = existing(snapshot, schema);
                return engine.writes(scope).delete(table, Filter.parse(table, where));
            }
        });
    }

    @Override
    public QueryResult query(Scope scope, QueryRequest request) {
        return read(scope, snapshot -> graphQl.get().execute(snapshot, request));
    }

    @Override
    public SearchResult search(Scope scope, SearchRequest request) {
        return read(scope, snapshot -> searcher.search(snapshot, request));
    }

    @Override
    public List<Match> nearest(Scope scope, NearestRequest request) {
        return calls.read(() -> {
            try (Snapshot snapshot = engine.snapshotForVectors(scope)) {
                return new NearestSearch(searcher, engine.models()).run(snapshot, request);
            }
        });
    }

    @Override
    public List<float[]> embed(List<String> texts) {
        return calls.read(() -> engine.embed(texts));
    }

    @Override
    public List<RowMatch> match(Scope scope, MatchRequest request, List<Map<String, String>> rows) {
        return read(scope, snapshot -> searcher.match(snapshot, request, rows));
    }

    @Override
    public MatchSummary matchFile(
            Scope scope, MatchFileRequest request, Input input, OutputStream out, Progress progress) {
        return read(scope, snapshot -> FileMatcher.match(searcher, snapshot, request, input, out, progress));
    }

    @Override
    public long export(Scope scope, ExportRequest request, OutputStream out) {
        return read(scope, snapshot -> {
            Table table = existing(snapshot, request.schema());
            try (Stream<Row> rows =
                    new Selector(engine.ports().rows()).select(table, Filter.parse(table, request.where()))) {
                return Exporter.export(table, rows, request, out);
            }
        });
    }

    @Override
    public Schemas schemas() {
        return new EngineSchemas(engine);
    }

    @Override
    public CollectionCatalog collections() {
        return new EngineCollections(engine);
    }

    @Override
    public Keys keys() {
        return keys;
    }

    @Override
    public Config config() {
        return config;
    }

    @Override
    public Rejections rejections() {
        return rejections;
    }

    @Override
    public Status status(String tenant) {
        return calls.read(() -> engine.status(tenant));
    }

    @Override
    public void checkHealth() {
        var unused = calls.read(() -> {
            engine.ports().checkHealth();
            return true;
        });
    }

    @Override
    public CatchUpReport catchUp(Scope scope, CatchUpRequest request, Progress progress) {
        return calls.write(scope.tenant(), () -> engine.catchUp(scope, request, progress));
    }

    @Override
    public CheckReport check(String tenant, Progress progress) {
        return calls.write(tenant, () -> engine.checker().check(tenant, progress));
    }

    @Override
    public CheckReport repair(String tenant, Progress progress) {
        return calls.write(tenant, () -> engine.checker().repair(tenant, progress));
    }

    @Override
    public void close() {
        engine.close();
    }

    private <T> T read(Scope scope, Function<Snapshot, T> call) {
        return calls.read(() -> {
            try (Snapshot snapshot = engine.snapshot(scope)) {
                return call.apply(snapshot);
            }
        });
    }

    /** A slip in the collection's name must not pass for an empty table. */
    private static Table existing(Snapshot snapshot, String schema) {
        Table table = snapshot.table(schema);
        String collection = snapshot.scope().collection();
        if (!snapshot.collectionExists() && !snapshot.collections().isEmpty()) {
            throw new ChestnutException(
                    ErrorCode.NOT_FOUND,
                    "There is no collection \"%s\". %s"
                            .formatted(collection, Suggestions.offer(collection, snapshot.collections())));
        }
        return table;
    }
}
