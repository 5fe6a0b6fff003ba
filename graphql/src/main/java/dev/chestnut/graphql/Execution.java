package dev.chestnut.graphql;

import dev.chestnut.api.ChestnutException;
import dev.chestnut.core.engine.Snapshot;
import dev.chestnut.core.port.RowStore;
import dev.chestnut.core.query.Filter;
import dev.chestnut.core.query.FuzzyLookup;
import dev.chestnut.core.query.Query;
import dev.chestnut.core.query.Quoted;
import dev.chestnut.core.query.Trace;
import dev.chestnut.core.schema.Suggestions;
import dev.chestnut.core.table.Index;
import dev.chestnut.core.table.IndexValue;
import dev.chestnut.core.table.Table;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One run of a query: reads its top-level fields in turn, and gathers what {@code extensions} says about them. */
final class Execution {
    private static final int NEAREST_VALUES = 3;

    /** Each hint costs a search, which a batch of lookups that miss shouldn't pay a thousand times. */
    private static final int MOST_HINTS = 5;

    private final RowStore store;
    private final FuzzyLookup fuzzy;
    private final Snapshot snapshot;
    private final Budget budget;
    private final Trace clock;
    private final Map<String, Object> reports = new LinkedHashMap<>();
    private final Set<String> warnings = new LinkedHashSet<>();
    private int hints;

    Execution(RowStore store, FuzzyLookup fuzzy, Snapshot snapshot, QueryLimits limits) {
        this.store = store;
        this.fuzzy = fuzzy;
        this.snapshot = snapshot;
        this.budget = new Budget(limits);
        this.clock = Trace.within(limits.time());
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
            List<Map<String, Object>> nearest = nearest(table, arguments.filter());
            if (!nearest.isEmpty()) {
                report.put("nearest", nearest);
            }
        }
        reports.put(field.key(), report);
        return answer.entries();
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
        return "There is no collection %s, so it has no rows. %s"
                .formatted(Quoted.of(collection), Suggestions.offer(collection, snapshot.collections()));
    }

    /** For each text that the filter demands and no row holds, the stored values that were probably meant. */
    private List<Map<String, Object>> nearest(Table table, Filter filter) {
        List<Map<String, Object>> found = new ArrayList<>();
        for (Filter.FieldText demanded : filter.demandedTexts()) {
            if (hints == MOST_HINTS || !isUnheldInFuzzyIndex(table, demanded)) {
                continue;
            }
            hints++;
            String missed = "No row of \"%s\" has %s equal to %s."
                    .formatted(table.name(), demanded.column().name(), Quoted.of(demanded.text()));
            List<String> values;
            try {
                values = fuzzy.nearest(snapshot, table, demanded.column(), demanded.text(), NEAREST_VALUES);
            } catch (ChestnutException e) {
                // The answer is right without the hint.
                warnings.add(missed + " The nearest values couldn't be looked up: " + e.getMessage());
                continue;
            }
            if (!values.isEmpty() && !values.contains(demanded.text())) {
                Map<String, Object> hint = new LinkedHashMap<>();
                hint.put("field", demanded.column().name());
                hint.put("given", demanded.text());
                hint.put("values", values);
                found.add(hint);
                warnings.add(missed + " Nearest stored: "
                        + values.stream().map(Quoted::of).collect(Collectors.joining(", ")) + ".");
            }
        }
        return found;
    }

    private boolean isUnheldInFuzzyIndex(Table table, Filter.FieldText demanded) {
        for (Index index : table.fuzzyIndexes()) {
            if (index.columns().equals(List.of(demanded.column()))) {
                IndexValue value = new IndexValue(index.storage(), List.of(demanded.text()));
                return !demanded.text().isBlank()
                        && store.held(table, List.of(value)).isEmpty();
            }
        }
        return false;
    }
}
