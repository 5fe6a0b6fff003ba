package dev.chestnut.graphql;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.GraphQlNames;
import dev.chestnut.api.QueryRequest;
import dev.chestnut.api.QueryResult;
import dev.chestnut.api.Schema;
import dev.chestnut.core.query.FuzzyLookup;
import dev.chestnut.core.query.Quoted;
import dev.chestnut.core.query.Relations;
import dev.chestnut.core.read.Snapshot;
import dev.chestnut.core.table.Table;
import graphql.ExecutionInput;
import graphql.ExecutionResult;
import graphql.GraphQL;
import graphql.execution.preparsed.PreparsedDocumentEntry;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Runs GraphQL over a snapshot. Safe for use by many threads.
 *
 * <p>graphql-java parses, validates, resolves fragments and variables, and answers introspection. Rows
 * are copied into the result directly instead of through its executor. That is far cheaper for each value, and lets a
 * non-null field whose stored value no longer fits read as null without wiping out the reply.
 */
public final class GraphQlService {
    /** How many fields of row schemas the cached GraphQL schemas may cover in all. */
    private static final int CACHED_FIELDS = 20_000;

    private static final int FIELDS_PER_SCHEMA = 20;

    private final FuzzyLookup fuzzy;
    private final QueryLimits limits;
    private final Operations operations = new Operations();

    // Keyed by the schemas themselves, so a change is seen by the next query and nothing has to be invalidated.
    private final Cache<Schemas, Api> apis = CacheBuilder.newBuilder()
            .concurrencyLevel(1)
            .maximumWeight(CACHED_FIELDS)
            .<Schemas, Api>weigher((schemas, api) -> Math.min(schemas.weight(), CACHED_FIELDS / 2))
            .build();

    public GraphQlService(FuzzyLookup fuzzy) {
        this(fuzzy, QueryLimits.DEFAULT);
    }

    public GraphQlService(FuzzyLookup fuzzy, QueryLimits limits) {
        this.fuzzy = fuzzy;
        this.limits = limits;
    }

    /** A fault in the query is returned in the result's errors. A failure of a store is thrown. */
    public QueryResult execute(Snapshot snapshot, QueryRequest request) {
        List<Table> tables = snapshot.tables();
        Api api = api(tables);
        try {
            Operations.Operation operation = operations.prepare(api, request);
            Map<String, Object> introspected = introspect(api, operation, request);
            Execution execution = new Execution(fuzzy, snapshot, new Relations(tables), limits);
            // A misspelt variable leaves its condition out, and so would quietly return too many rows.
            if (operation.undeclared() != null) {
                execution.warn("The variable %s was ignored: the query declares none of that name."
                        .formatted(Quoted.of(operation.undeclared())));
            }
            Map<String, Object> data = new LinkedHashMap<>();
            for (Selected field : operation.roots()) {
                Api.Root root = api.roots().get(field.name());
                data.put(field.key(), root == null ? introspected.get(field.key()) : read(execution, root, field));
            }
            return new QueryResult(data, List.of(), execution.extensions());
        } catch (QueryFailure failure) {
            return new QueryResult(null, failure.errors(), Map.of());
        }
    }

    public List<GraphQlNames> names(Snapshot snapshot) {
        return api(snapshot.tables()).names();
    }

    private Api api(List<Table> tables) {
        Schemas schemas = new Schemas(List.copyOf(Lists.transform(tables, Table::schema)));
        Api api = apis.getIfPresent(schemas);
        if (api == null) {
            api = ApiBuilder.build(tables);
            apis.put(schemas, api);
        }
        return api;
    }

    private static Object read(Execution execution, Api.Root root, Selected field) {
        try {
            return execution.read(root, field);
        } catch (ChestnutException e) {
            if (e.code() == ErrorCode.UNAVAILABLE || e.code() == ErrorCode.INTERNAL) {
                throw e;
            }
            throw new QueryFailure(List.of(
                    QueryFailure.error(e.code(), String.valueOf(e.getMessage()), List.of(), List.of(field.key()))));
        }
    }

    /** The results of the top-level fields that read no rows. */
    private static Map<String, Object> introspect(Api api, Operations.Operation operation, QueryRequest request) {
        if (Iterables.all(operation.roots(), field -> api.roots().containsKey(field.name()))) {
            return Map.of();
        }
        ExecutionResult result = GraphQL.newGraphQL(api.schema())
                .preparsedDocumentProvider((input, parser) ->
                        CompletableFuture.completedFuture(new PreparsedDocumentEntry(operation.syntax())))
                .build()
                .execute(ExecutionInput.newExecutionInput(request.query())
                        .operationName(operation.name())
                        .variables(Collections.unmodifiableMap(request.variables()))
                        .locale(Locale.ROOT));
        if (!result.getErrors().isEmpty()) {
            throw ValidationMessages.of(api, result.getErrors());
        }
        return Objects.requireNonNull(result.getData());
    }

    /** Hashes by outline only: it is looked up for every query, and unchanged schemas compare by identity. */
    private record Schemas(List<Schema> list) {
        int weight() {
            return FIELDS_PER_SCHEMA
                    + list.stream()
                            .mapToInt(schema ->
                                    FIELDS_PER_SCHEMA + schema.fields().size())
                            .sum();
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Schemas that && list.equals(that.list);
        }

        @Override
        public int hashCode() {
            int hash = 0;
            for (Schema schema : list) {
                hash = 31 * hash + schema.name().hashCode() + schema.fields().size();
            }
            return hash;
        }
    }
}
