package dev.chestnut.core.query;

import com.google.common.base.Suppliers;
import com.google.common.collect.AbstractIterator;
import com.google.common.collect.Streams;
import com.google.errorprone.annotations.MustBeClosed;
import dev.chestnut.core.engine.Snapshot;
import dev.chestnut.core.port.RowStore;
import dev.chestnut.core.query.FuzzyLookup.ScoredRow;
import dev.chestnut.core.query.Order.Position;
import dev.chestnut.core.schema.Values;
import dev.chestnut.core.table.Row;
import dev.chestnut.core.table.Table;
import java.math.BigDecimal;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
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
        if (order == null && ranked()) {
            return bestFirst(cursor, most);
        }
        Order by = order == null ? Order.BY_ID : order;
        Supplier<Cursors> cursors = Suppliers.memoize(() -> Cursors.of(table, by));
        Position after = cursor == null ? null : cursors.get().read(cursor);
        Demand demand = Demand.of(most, selected, by);
        if (ranked()) {
            return Streams.stream(sortedMatches(by, after, demand))
                    .limit(most)
                    .map(hit ->
                            new Hit(hit.row(), hit.score(), () -> cursors.get().write(by.positionOf(hit.row()))));
        }
        return new Selector(store)
                .select(table, filter, by, after, demand, trace)
                .limit(most)
                .map(row -> new Hit(row, null, () -> cursors.get().write(by.positionOf(row))));
    }

    /** Folds every row into its group. The groups come in the order of their keys. */
    public List<Group> aggregate(List<Attribute> groupBy, List<Measure> measures) {
        if (filter.passesAll() && !ranked() && groupBy.isEmpty() && measures.isEmpty()) {
            trace.planned(new Plan(Plan.Kind.COUNT, List.of(), false));
            return List.of(Group.counted(store.count(table)));
        }
        Grouping grouping = new Grouping(table, groupBy, measures, trace);
        if (ranked()) {
            try (Stream<ScoredRow> rows = rank(Integer.MAX_VALUE)) {
                rows.forEach(hit -> grouping.add(hit.row()));
            }
        } else {
            try (Stream<Row> rows = new Selector(store).selectUnordered(table, filter, trace)) {
                rows.forEach(grouping::add);
            }
        }
        return grouping.groups();
    }

    private boolean ranked() {
        return !filter.matches().isEmpty();
    }

    @MustBeClosed
    private Stream<ScoredRow> rank(int wanted) {
        List<String> fields = filter.matches().stream()
                .map(match -> match.column().name())
                .distinct()
                .toList();
        // The lookup may plan exact reads of its own, on this trace, at any time.
        trace.settle(new Plan(Plan.Kind.MATCHES, fields, false));
        return fuzzy.rank(snapshot, table, filter, minScore, wanted, trace);
    }

    @MustBeClosed
    private Stream<Hit> bestFirst(@Nullable String cursor, int most) {
        Cursors cursors = Cursors.ofRanking(table, filter.matches());
        Position after = cursor == null ? null : cursors.read(cursor);
        // How many rows precede a cursor changes as rows are written, so a later page can't say how many it wants.
        return rank(after == null ? most : Integer.MAX_VALUE)
                .filter(hit -> after == null || follows(hit, after))
                .limit(most)
                .map(hit -> new Hit(hit.row(), hit.score(), () -> cursors.write(rankOf(hit))));
    }

    private static Position rankOf(ScoredRow hit) {
        return new Position(BigDecimal.valueOf(hit.score()), hit.row().id());
    }

    private static boolean follows(ScoredRow hit, Position after) {
        int byScore = Order.compareValues(rankOf(hit).value(), after.value(), true);
        return byScore > 0 || (byScore == 0 && Values.compareText(hit.row().id(), after.id()) > 0);
    }

    /** Sorts in passes, as {@link Selection} does. */
    private Iterator<ScoredRow> sortedMatches(Order order, @Nullable Position start, Demand demand) {
        return new AbstractIterator<>() {
            private @Nullable Position after = start;
            private Leaders<ScoredRow> leaders = pass(order, start, demand);

            @Override
            protected @Nullable ScoredRow computeNext() {
                Map.Entry<Position, ScoredRow> first = leaders.poll();
                if (first == null && leaders.overflowed()) {
                    leaders = pass(order, after, demand);
                    first = leaders.poll();
                }
                if (first == null) {
                    return endOfData();
                }
                after = first.getKey();
                return first.getValue();
            }
        };
    }

    private Leaders<ScoredRow> pass(Order order, @Nullable Position after, Demand demand) {
        Leaders<ScoredRow> leaders = new Leaders<>(order, demand.rows(), hit -> Leaders.weigh(hit.row()));
        try (Stream<ScoredRow> hits = rank(Integer.MAX_VALUE)) {
            hits.forEach(hit -> {
                Position position = order.positionOf(hit.row());
                if (after == null || order.compare(position, after) > 0) {
                    leaders.offer(position, () -> new ScoredRow(demand.trim(hit.row()), hit.score()));
                }
            });
        }
        trace.settle(trace.plan().thenSorted());
        return leaders;
    }
}
