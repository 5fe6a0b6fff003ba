package dev.chestnut.graphql;

import dev.chestnut.core.query.FuzzyLookup;
import dev.chestnut.core.query.Join;
import dev.chestnut.core.query.Quoted;
import dev.chestnut.core.query.Relations;
import dev.chestnut.core.query.Trace;
import dev.chestnut.core.read.Snapshot;
import dev.chestnut.core.schema.Suggestions;
import dev.chestnut.core.table.Table;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One run of a query: reads its top-level fields in turn, and gathers what {@code extensions} says about them. */
final class Execution {
    private final Reading reading;
    private final Snapshot snapshot;
    private final Budget budget;
    private final Trace clock;
    private final Map<String, Object> reports = new LinkedHashMap<>();
    private final Set<String> warnings = new LinkedHashSet<>();
    private final NearestValues nearestValues;

    /** For the lists within the rows of the field that is being read. */
    private final List<Supplier<List<Map<String, Object>>>> nestedHints = new ArrayList<>();

    Execution(FuzzyLookup fuzzy, Snapshot snapshot, Relations relations, QueryLimits limits) {
        this.snapshot = snapshot;
        this.budget = new Budget(limits);
        this.clock = Trace.within(limits.time());
        this.nearestValues = new NearestValues(fuzzy, snapshot, warnings::add);
        this.reading = new Reading(
                fuzzy,
                snapshot,
                relations,
                budget,
                (join, filter) -> nestedHints.add(() -> nearestValues.ofNested(join, filter)));
    }

    List<Map<String, @Nullable Object>> read(Api.Root root, Selected field) {
        Table table = snapshot.table(root.schema());
        Trace trace = clock.sibling();
        Join join = reading.join(table);
        Arguments arguments = Arguments.of(join, field, trace);
        Answer answer = root.aggregate()
                ? new AggregateField(join, field, trace)
                        .answer(reading.query(join, arguments, trace), arguments, budget)
                : new RowsField(reading, join, field, arguments, trace).answer();

        Map<String, Object> report = new LinkedHashMap<>();
        report.put("plan", trace.plan().kind().id());
        report.put("indexes", trace.plan().indexes());
        report.put("sorted", trace.plan().sorted());
        report.put("rows_read", trace.rowsRead());
        if (answer.rowsPassed() != null) {
            report.put("rows_passed", answer.rowsPassed());
        }
        report.put("returned", answer.entries().size());
        report.put("has_more", answer.hasMore());
        if (answer.nextCursor() != null) {
            report.put("next_cursor", answer.nextCursor());
        }
        warnings.addAll(trace.warnings());
        if (!table.id().exists()) {
            warnings.add(missing(table));
        } else if (arguments.after() == null) {
            List<Map<String, Object>> nearest = new ArrayList<>(
                    answer.foundNothing()
                            ? nearestValues.of(join, arguments.filter())
                            : nearestValues.ofParts(join, arguments.filter()));
            nestedHints.forEach(hints -> nearest.addAll(hints.get()));
            if (!nearest.isEmpty()) {
                report.put("nearest", nearest);
            }
        }
        nestedHints.clear();
        reports.put(field.key(), report);
        budget.releaseAllButResult();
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
