package dev.chestnut.runtime.internal;

import com.google.common.base.Suppliers;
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
import dev.chestnut.core.catalog.StoredConfig;
import dev.chestnut.core.catalog.StoredKeys;
import dev.chestnut.core.catalog.StoredRejections;
import dev.chestnut.core.decision.DecisionStore;
import dev.chestnut.core.engine.AdmittedCatalog;
import dev.chestnut.core.engine.Calls;
import dev.chestnut.core.engine.Engine;
import dev.chestnut.core.engine.EngineCollections;
import dev.chestnut.core.engine.EngineSchemas;
import dev.chestnut.core.link.Blends;
import dev.chestnut.core.link.KeptWeights;
import dev.chestnut.core.link.Linker;
import dev.chestnut.core.query.Filter;
import dev.chestnut.core.query.Selector;
import dev.chestnut.core.rank.Ranker;
import dev.chestnut.core.read.MemoryBudget;
import dev.chestnut.core.read.Snapshot;
import dev.chestnut.core.schema.Suggestions;
import dev.chestnut.core.search.Searcher;
import dev.chestnut.core.search.Suggester;
import dev.chestnut.core.spi.Catalog;
import dev.chestnut.core.spi.LanguageModel;
import dev.chestnut.core.spi.Ports;
import dev.chestnut.core.table.Row;
import dev.chestnut.core.table.Table;
import dev.chestnut.core.write.Writes;
import dev.chestnut.formats.Exporter;
import dev.chestnut.formats.Loader;
import dev.chestnut.formats.match.DuplicateFinder;
import dev.chestnut.formats.match.FileMatcher;
import dev.chestnut.formats.match.RequestMatcher;
import dev.chestnut.graphql.GraphQlService;
import dev.chestnut.graphql.ask.Asker;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Hands each call to the module whose job it is. */
final class EngineChestnut implements Chestnut {
    /** A vector of 1,024 numbers. */
    private static final int BYTES_PER_VECTOR = 4096;

    private final MemoryBudget memory = MemoryBudget.HEAP;
    private final Engine engine;
    private final Calls calls;
    private final Searcher searcher;
    private final Linker linker;
    private final Supplier<GraphQlService> graphQl;
    private final @Nullable LanguageModel languageModel;
    private final DecisionStore decisions;
    private final Keys keys;
    private final Config config;
    private final Rejections rejections;

    EngineChestnut(
            Engine engine,
            Ranker ranker,
            KeptWeights kept,
            Supplier<Blends> blends,
            @Nullable LanguageModel languageModel) {
        Ports ports = engine.ports();
        this.engine = engine;
        this.languageModel = languageModel;
        this.calls = engine.calls();
        this.decisions = new DecisionStore(ports.catalog());
        this.searcher = new Searcher(engine.models(), ranker, decisions);
        this.linker = new Linker(searcher, decisions, kept, blends);
        // Most commands never query, and GraphQL's classes are slow to load.
        this.graphQl = Suppliers.memoize(() -> new GraphQlService(searcher.fuzzyLookup()));
        Catalog catalog = new AdmittedCatalog(ports.catalog(), calls);
        this.keys = new StoredKeys(catalog);
        this.config = new StoredConfig(catalog);
        this.rejections = new StoredRejections(catalog);
    }

    @Override
    public LoadReport load(Scope scope, List<Input> inputs, LoadOptions options, Progress progress) {
        Supplier<LoadReport> load = () -> {
            try (Writes writes = engine.writes(scope)) {
                return Loader.load(writes, inputs, options, progress);
            }
        };
        return memory.runLong(() -> options.dryRun() ? calls.read(load) : calls.write(scope.tenant(), load));
    }

    @Override
    public WriteReport write(Scope scope, WriteRequest request) {
        return calls.write(scope.tenant(), () -> engine.writes(scope).write(request));
    }

    @Override
    public long delete(Scope scope, String schema, Map<String, ?> where, long maxRows) {
        return calls.write(scope.tenant(), () -> {
            try (Snapshot snapshot = engine.snapshots().open(scope)) {
                Table table = existing(snapshot, schema);
                return MemoryBudget.withoutWaiting(
                        () -> engine.writes(scope).delete(table, Filter.parse(table, where), maxRows));
            }
        });
    }

    @Override
    public QueryResult query(Scope scope, QueryRequest request) {
        return read(scope, snapshot -> graphQl.get().execute(snapshot, request));
    }

    /** It holds no snapshot while the model works, so a slow one delays neither a write nor closing. */
    @Override
    public AskResult ask(Scope scope, AskRequest request) {
        if (languageModel == null) {
            throw Asker.noModel();
        }
        return new Asker(this, languageModel).ask(scope, request);
    }

    @Override
    public List<GraphQlNames> graphQlNames(String tenant) {
        return read(new Scope(tenant, Scope.DEFAULT_NAME), graphQl.get()::names);
    }

    @Override
    public SearchResult search(Scope scope, SearchRequest request) {
        return read(scope, snapshot -> searcher.search(snapshot, request));
    }

    @Override
    public List<Suggestion> suggest(Scope scope, SuggestRequest request) {
        return read(scope, snapshot -> Suggester.suggest(snapshot, request));
    }

    @Override
    public List<Match> nearest(Scope scope, NearestRequest request) {
        return memory.run(() -> calls.read(() -> {
            try (Snapshot snapshot = engine.snapshots().openForVectors(scope)) {
                return new NearestSearch(searcher, engine.models()).run(snapshot, request);
            }
        }));
    }

    @Override
    public List<float[]> embed(List<String> texts) {
        return memory.run(() -> {
            MemoryBudget.current().expect((long) BYTES_PER_VECTOR * texts.size());
            return calls.read(() -> engine.embed(texts));
        });
    }

    @Override
    public List<RowMatch> match(Scope scope, MatchRequest request, List<Map<String, String>> rows) {
        return read(
                scope,
                snapshot -> RequestMatcher.match(
                        linker,
                        snapshot,
                        toLink(snapshot, request.schema()),
                        request,
                        rows,
                        interruptible(Progress.NONE)));
    }

    @Override
    public MatchSummary matchFile(
            Scope scope,
            MatchFileRequest request,
            Input input,
            OutputStream out,
            @Nullable UnmatchedFile unmatched,
            Progress progress) {
        return memory.runLong(() -> read(scope, snapshot -> {
            snapshot.pin(request.match().schema());
            return FileMatcher.match(
                    linker,
                    snapshot,
                    toLink(snapshot, request.match().schema()),
                    request,
                    input,
                    out,
                    unmatched,
                    interruptible(progress));
        }));
    }

    @Override
    public DuplicatesResult duplicates(Scope scope, DuplicatesRequest request, Progress progress) {
        return memory.runLong(() -> read(
                scope,
                snapshot -> DuplicateFinder.list(
                        linker, snapshot, toLink(snapshot, request.schema()), request, interruptible(progress))));
    }

    @Override
    public DuplicatesSummary duplicatesFile(
            Scope scope, DuplicatesFileRequest request, OutputStream out, Progress progress) {
        return memory.runLong(() -> read(
                scope,
                snapshot -> DuplicateFinder.write(
                        linker,
                        snapshot,
                        toLink(snapshot, request.duplicates().schema()),
                        request,
                        out,
                        interruptible(progress))));
    }

    /** Stops the work at its next report once the calling thread has been interrupted, which it leaves interrupted. */
    static Progress interruptible(Progress progress) {
        Thread caller = Thread.currentThread();
        return (step, done, total) -> {
            progress.update(step, done, total);
            if (caller.isInterrupted()) {
                throw new ChestnutException(ErrorCode.UNAVAILABLE, "Interrupted while comparing rows.");
            }
        };
    }

    @Override
    public long export(Scope scope, ExportRequest request, OutputStream out) {
        return memory.runLong(() -> read(scope, snapshot -> {
            Table table = existing(snapshot, request.schema());
            try (Stream<Row> rows = new Selector(snapshot.rows()).select(table, Filter.parse(table, request.where()))) {
                return Exporter.export(table, rows, request, out);
            }
        }));
    }

    @Override
    public <T> T withMemory(long bytes, Supplier<T> work) {
        return memory.run(() -> {
            MemoryBudget.current().reserve(bytes);
            return work.get();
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
    public Decisions decisions() {
        return new EngineDecisions(engine, decisions, linker);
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
    public Reviews reviews() {
        return new EngineReviews(engine, linker, decisions, memory);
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
        return calls.write(scope.tenant(), () -> engine.maintenance().catchUp(scope, request, progress));
    }

    @Override
    public CheckReport check(String tenant, Progress progress) {
        return calls.write(tenant, () -> engine.maintenance().check(tenant, progress));
    }

    @Override
    public CheckReport repair(String tenant, Progress progress) {
        return calls.write(tenant, () -> engine.maintenance().repair(tenant, progress));
    }

    @Override
    public void close() {
        engine.close();
    }

    private <T> T read(Scope scope, Function<Snapshot, T> call) {
        return memory.run(() -> calls.read(() -> {
            try (Snapshot snapshot = engine.snapshots().open(scope)) {
                return call.apply(snapshot);
            }
        }));
    }

    static Table toLink(Snapshot snapshot, String schema) {
        Searcher.requireCollection(snapshot);
        return snapshot.table(schema);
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
