package dev.chestnut.core.query;

import com.google.common.base.Suppliers;
import com.google.errorprone.annotations.MustBeClosed;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.core.query.Order.Position;
import dev.chestnut.core.read.Snapshot;
import dev.chestnut.core.spi.RowReader;
import dev.chestnut.core.table.Column;
import dev.chestnut.core.table.Row;
import dev.chestnut.core.table.Table;
import java.math.BigDecimal;
import java.util.List;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The rows of one table that pass a filter, with or without {@code matches}: to be listed in pages, or aggregated. */
public final class TableQuery {

    /**
     * A row in a listing.
     *
     * @param score null unless the filter has {@code matches}
     * @param cursor makes the text that resumes the listing after this row
     */
    public record Hit(Row row, @Nullable Double score, Supplier<String> cursor) {
        /** A row that was read by its id, with only the selected attributes. Its cursor is of id order. */
        public static Hit alone(Table table, Row row, Set<Attribute> selected) {
            Row kept = new Demand(1, selected).trim(row);
            return new Hit(kept, null, () -> Cursors.of(table, Order.BY_ID).write(Order.BY_ID.positionOf(kept)));
        }
    }

    private final RowReader store;
    private final FuzzyLookup fuzzy;
    private final Snapshot snapshot;
    private final Table table;
    private final Filter filter;
    private final OptionalDouble minScore;
    private final Trace trace;
    private final Join join;
    private @Nullable Filter resolved;

    public TableQuery(
            FuzzyLookup fuzzy, Snapshot snapshot, Join join, Filter filter, OptionalDouble minScore, Trace trace) {
        this.store = snapshot.rows();
        this.fuzzy = fuzzy;
        this.snapshot = snapshot;
        this.join = join;
        this.table = join.table();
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
        return list(resolved(), order, cursor, most, selected);
    }

    /** As {@link #list}, of only the rows that hold a value. Many such lists share the work of a {@code matches}. */
    @MustBeClosed
    public Stream<Hit> listHolding(
            Column column, Object value, @Nullable Order order, int most, Set<Attribute> selected) {
        return list(resolved().holding(column, List.of(value)), order, null, most, selected);
    }

    /**
     * As {@link #listHolding}, for many distinct values in one read. It gives the lists of as many of the first values as
     * fit in a few megabytes, so none if the first list alone doesn't.
     */
    public List<List<Hit>> listsHolding(
            Column column, List<Object> values, @Nullable Order order, int most, Set<Attribute> selected) {
        Condition condition = resolved().condition();
        boolean ranked = order == null && condition.ranks();
        boolean scored = !filter.matches().isEmpty();
        Order by = order == null ? Order.BY_ID : order;
        Demand demand = scored ? new Demand(most, null) : Demand.of(most, selected, by);
        Access.Source source = new Access.Source(store, table, trace, join);
        Supplier<Cursors> cursors =
                Suppliers.memoize(() -> ranked ? Cursors.ofRanking(table, filter.matches()) : Cursors.of(table, by));
        Function<Row, Hit> hit = row -> {
            double score = scored ? condition.fit(row).score() : 0;
            return new Hit(
                    row,
                    scored ? score : null,
                    () -> cursors.get().write(ranked ? rankOf(new ScoredRow(row, score)) : by.positionOf(row)));
        };
        return new ValueLists(source, resolved(), column, values, ranked ? null : by, demand)
                .read().stream().map(rows -> rows.stream().map(hit).toList()).toList();
    }

    @MustBeClosed
    private Stream<Hit> list(
            Filter passed, @Nullable Order order, @Nullable String cursor, int most, Set<Attribute> selected) {
        Condition condition = passed.condition();
        if (order == null && condition.ranks()) {
            return bestFirst(condition, cursor, new Demand(most, selected));
        }
        Order by = order == null ? Order.BY_ID : order;
        Supplier<Cursors> cursors = Suppliers.memoize(() -> Cursors.of(table, by));
        Position after = cursor == null ? null : cursors.get().read(cursor);
        boolean scored = !filter.matches().isEmpty();
        // A row is scored after it is sorted, by whichever fields the filter reads.
        Demand demand = scored ? new Demand(most, null) : Demand.of(most, selected, by);
        return new Selector(snapshot, join)
                .select(table, passed, by, after, demand, trace)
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
        new Selector(snapshot, join).group(table, resolved(), grouping, trace);
        return grouping.groups();
    }

    private Filter resolved() {
        if (resolved != null) {
            return resolved;
        }
        List<String> fields = filter.matches().stream()
                .map(match -> match.column().name())
                .distinct()
                .toList();
        if (!fields.isEmpty()) {
            trace.settle(new Plan(Plan.Kind.MATCHES, fields, false));
        }
        resolved = filter.resolved(this::resemblance, minScore.orElse(Fit.PASSING));
        return resolved;
    }

    private Resemblance resemblance(Filter.FieldText wanted) {
        Join.Origin origin = join.origin(wanted.column())
                .orElseThrow(() -> new ChestnutException(
                        ErrorCode.INVALID_REQUEST,
                        "\"matches\" doesn't work on \"%s\". Use \"eq\"."
                                .formatted(wanted.column().name())));
        return fuzzy.resemblance(snapshot, origin.table(), new Filter.FieldText(origin.column(), wanted.text()), trace);
    }

    private Stream<Hit> bestFirst(Condition condition, @Nullable String cursor, Demand demand) {
        Cursors cursors = Cursors.ofRanking(table, filter.matches());
        Position after = cursor == null ? null : cursors.read(cursor);
        return BestFirst.open(new Access.Source(store, table, trace, join), condition, demand, after)
                .map(hit -> new Hit(hit.row(), hit.score(), () -> cursors.write(rankOf(hit))));
    }

    private static Position rankOf(ScoredRow hit) {
        return new Position(BigDecimal.valueOf(hit.score()), hit.row().id());
    }
}
