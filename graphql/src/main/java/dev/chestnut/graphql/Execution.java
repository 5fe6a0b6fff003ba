package dev.chestnut.graphql;

import dev.chestnut.core.engine.Snapshot;
import dev.chestnut.core.port.RowStore;
import dev.chestnut.core.query.FuzzyLookup;
import dev.chestnut.core.query.Query;
import dev.chestnut.core.query.Quoted;
import dev.chestnut.core.query.Trace;
import dev.chestnut.core.schema.Suggestions;
import dev.chestnut.core.table.Table;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One run of a query: reads its top-level fields in turn, and gathers what {@code extensions} says about them. */
final class Execution {
    private final RowStore store;
    private final FuzzyLookup fuzzy;
    private final Snapshot snapshot;
    private final Budget budget;
    private final Trace clock;
    private final Map<String, Object> reports = new LinkedHashMap<>();
    private final Set<String> warnings = new LinkedHashSet<>();
    private final NearestValues nearestValues;

    Execution(RowStore store, FuzzyLookup fuzzy, Snapshot snapshot, QueryLimits limits) {
        this.store = store;
        this.fuzzy = fuzzy;
        this.snapshot = snapshot;
        this.budget = new Budget(limits);
        this.clock = Trace.within(limits.time());
        this.nearestValues = new NearestValues(store, fuzzy, snapshot, warnings::add);
    }

    List<Map<String, @Nullable Object>> read(Api.Root root, Selected field) {
        Table table = snapshot.table(root.schema());
        Trace trace = clock.sibling();
        Arguments arguments = Arguments.of(table, field, trace);
        Query query = new Query(store, fuzzy, snapshot, table, arguments.filter(), arguments.minScore(), trace);
        Answer answer = root.aggregate()
                ? new AggregateField(table, field, trace).answer(query, arguments, budget)
                : new RowsField(table, field, trace).answer(query, arguments, budget);

        Map<String, Object> report = new LinkedHashMap<>();
        report.put("plan", trace.plan().kind().id());
        report.put("indexes", trace.plan().indexes());
        report.put("sorted", trace.plan().sorted());
        report.put("rows_read", trace.rowsRead());
        report.put("returned", answer.entries().size());
        report.put("has_more", answer.hasMore());
        if (answer.nextCursor() != null) {
            report.put("next_cursor", answer.nextCursor());
        }
        warnings.addAll(trace.warnings());
        if (!table.id().exists()) {
            warnings.add(missing(table));
        } else if (answer.foundNothing()) {
            List<Map<String, Object>> nearest = nearestValues.of(table, arguments.filter());
            if (!nearest.isEmpty()) {
                report.put("nearest", nearest);
            }
        }
        reports.put(field.key(), report);
        return answer.entries();
    }

    void warn(String sentence) {
        warnings.add(sentence);
    }

    Map<String, Object> extensions() {
        Map<String, Object> extensions = new LinkedHashMap<>();
        extensions.put("fields", reports);
        extensions.put("warnings", List.copyOf(warnings));
        return extensions;
    }

    private String missing(Table table) {
        String collection = snapshot.scope().collection();
        if (snapshot.collectionExists()) {
            return "No rows of \"%s\" have been loaded into the collection \"%s\".".formatted(table.name(), collection);
        }
        List<String> known = snapshot.collections();
        return "There is no collection %s, so it has no rows. %s"
                .formatted(
                        Quoted.of(collection),
                        known.isEmpty() ? "Load a file first." : Suggestions.offer(collection, known));
    }
}
