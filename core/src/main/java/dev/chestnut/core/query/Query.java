package dev.chestnut.core.query;

import com.google.common.base.Suppliers;
import com.google.common.collect.Streams;
import com.google.errorprone.annotations.MustBeClosed;
import dev.chestnut.core.engine.Snapshot;
import dev.chestnut.core.port.RowStore;
import dev.chestnut.core.query.Order.Position;
import dev.chestnut.core.table.Row;
import dev.chestnut.core.table.Table;
import java.math.BigDecimal;
import java.util.List;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The rows of one table that pass a filter, with or without {@code matches}: to be listed in pages, or aggregated. */
public final class Query {

    /**
     * A row in a listing.
     *
     * @param score null unless the filter has {@code matches}
     * @param cursor makes the text that resumes the listing after this row
     */
    public record Hit(Row row, @Nullable Double score, Supplier<String> cursor) {}

    private final RowStore store;
    private final FuzzyLookup fuzzy;
    private final Snapshot snapshot;
    private final Table table;
    private final Filter filter;
    private final OptionalDouble minScore;
    private final Trace trace;

    public Query(
            RowStore store,
            FuzzyLookup fuzzy,
            Snapshot snapshot,
            Table table,
            Filter filter,
            OptionalDouble minScore,
            Trace trace) {
        this.store = store;
        this.fuzzy = fuzzy;
        this.snapshot = snapshot;
        this.table = table;
        this.filter = filter;
        this.minScore = minScore;
        this.trace = trace;
    }

    /**
     * Lists up to {@code most} rows, after a cursor if one is given.
     *
     * @param order null for best first under {@code matches}, and otherwise for id order
     * @param selected all that will be read from the rows, which may lack the rest
     */
    @MustBeClosed
    public Stream<Hit> list(@Nullable Order order, @Nullable String cursor, int most, Set<Attribute> selected) {
        Filter resolved = resolved();
        Condition condition = resolved.condition();
        if (order == null && condition.ranks()) {
            return bestFirst(condition, cursor, new Demand(most, selected));
        }
        Order by = order == null ? Order.BY_ID : order;
        Supplier<Cursors> cursors = Suppliers.memoize(() -> Cursors.of(table, by));
        Position after = cursor == null ? null : cursors.get().read(cursor);
        boolean scored = !filter.matches().isEmpty();
        // A row is scored after it is sorted, by whichever fields the filter reads.
        Demand demand = scored ? new Demand(most, null) : Demand.of(most, selected, by);
        return new Selector(store)
                .select(table, resolved, by, after, demand, trace)
                .limit(most)
                .map(row -> new Hit(
                        row,
                        scored ? condition.fit(row).score() : null,
                        () -> cursors.get().write(by.positionOf(row))));
    }

    /** Folds every row into its group. The groups come in the order of their keys. */
    public List<Group> aggregate(List<Attribute> groupBy, List<Measure> measures) {
        if (filter.passesAll() && groupBy.isEmpty() && measures.isEmpty()) {
            trace.planned(new Plan(Plan.Kind.COUNT, List.of(), false));
            return List.of(Group.counted(store.count(table)));
        }
        Grouping grouping = new Grouping(table, groupBy, measures, trace);
        try (Stream<Row> rows = new Selector(store).selectUnordered(table, resolved(), trace)) {
            rows.forEach(grouping::add);
        }
        return grouping.groups();
    }

    private Filter resolved() {
        List<String> fields = filter.matches().stream()
                .map(match -> match.column().name())
                .distinct()
                .toList();
        if (!fields.isEmpty()) {
            trace.settle(new Plan(Plan.Kind.MATCHES, fields, false));
        }
        return filter.resolved(
                wanted -> fuzzy.resemblance(snapshot, table, wanted, trace), minScore.orElse(Fit.PASSING));
    }

    private Stream<Hit> bestFirst(Condition condition, @Nullable String cursor, Demand demand) {
        Cursors cursors = Cursors.ofRanking(table, filter.matches());
        Position after = cursor == null ? null : cursors.read(cursor);
        return Streams.stream(new BestFirst(new Access.Source(store, table, trace), condition, demand, after))
                .limit(demand.rows())
                .map(hit -> new Hit(hit.row(), hit.score(), () -> cursors.write(rankOf(hit))));
    }

    private static Position rankOf(ScoredRow hit) {
        return new Position(BigDecimal.valueOf(hit.score()), hit.row().id());
    }
}
