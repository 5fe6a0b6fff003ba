package dev.chestnut.core.query;

import com.google.common.collect.AbstractIterator;
import com.google.common.collect.Streams;
import dev.chestnut.core.query.Order.Position;
import dev.chestnut.core.schema.Values;
import dev.chestnut.core.table.Row;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The rows that pass a condition, by falling score and then by id.
 *
 * <p>The rows of its {@link BestValues} come first, through their indexes, which often fills a page. The rest take a
 * read of all that may pass. Both are sorted in passes, as in {@link Selection}.
 */
final class BestFirst extends AbstractIterator<ScoredRow> {
    /** If the planner leaves no more rows than this, reading them is cheaper than looking values up. */
    private static final int FEW_ROWS = 1_000;

    static final Comparator<Position> ORDER =
            Comparator.comparingDouble(BestFirst::scoreAt).reversed().thenComparing(Position::id, Values::compareText);

    private final Access.Source source;
    private final Condition condition;
    private final Demand demand;
    private final Access narrow;
    private @Nullable BestValues best;
    private @Nullable Position after;
    private FirstItems<ScoredRow> kept;
    private boolean more = true;
    private @Nullable Runnable unchanged;

    private BestFirst(Access.Source source, Condition condition, Demand demand, @Nullable Position after) {
        this.source = source;
        this.condition = condition;
        this.demand = demand;
        this.after = after;
        this.narrow = new Planner(source).plan(condition);
        this.kept = noRows();
        boolean few = !(narrow instanceof Access.Scan) && narrow.size(source, FEW_ROWS) <= FEW_ROWS;
        this.best = few ? null : BestValues.of(source, condition);
    }

    @Override
    protected @Nullable ScoredRow computeNext() {
        Map.Entry<Position, ScoredRow> first = kept.poll();
        while (first == null && more) {
            kept = noRows();
            if (best == null || (after != null && scoreAt(after) <= best.ceiling())) {
                readAll();
                more = kept.overflowed();
            } else {
                readBest(best);
                best = kept.full() ? best : null;
            }
            first = kept.poll();
        }
        if (first == null) {
            return endOfData();
        }
        after = first.getKey();
        return first.getValue();
    }

    /**
     * The first rows, as many as are demanded. If rows moved between the values that were looked up meanwhile, they are
     * read again without those lookups.
     */
    static Stream<ScoredRow> open(Access.Source source, Condition condition, Demand demand, @Nullable Position after) {
        OptionalLong moves = source.moves();
        BestFirst first = new BestFirst(source, condition, demand, after);
        if (moves.isEmpty() || first.best == null) {
            return Streams.stream(first).limit(demand.rows());
        }
        List<ScoredRow> rows = Streams.stream(first).limit(demand.rows()).toList();
        if (source.moves().equals(moves)) {
            return rows.stream();
        }
        BestFirst again = new BestFirst(source, condition, demand, after);
        again.best = null;
        return Streams.stream(again).limit(demand.rows());
    }

    private void readAll() {
        Runnable sinceLastPass = unchanged;
        unchanged = source.requireUnchanged();
        try (RowIterator rows = CheckedLookups.open(narrow, source, null).passing(condition)) {
            for (Row row = rows.next(); row != null; row = rows.next()) {
                offer(row, Double.NEGATIVE_INFINITY);
            }
        }
        if (sinceLastPass != null) {
            sinceLastPass.run();
        }
    }

    private void readBest(BestValues values) {
        for (BestValues.Entry entry : values.entries()) {
            if (!kept.admits(new Position(entry.score(), ""))) {
                return;
            }
            try (RowIterator rows = entry.lookup().open(source, null)) {
                // They come in id order and score no more than their value, so once one can't place, none can.
                for (Row row = rows.next();
                        row != null && kept.admits(new Position(entry.score(), row.id()));
                        row = rows.next()) {
                    if (condition.test(row)) {
                        offer(row, values.ceiling());
                    }
                }
            }
        }
    }

    private void offer(Row row, double above) {
        double score = condition.fit(row).score();
        Position position = new Position(score, row.id());
        if (score > above && (after == null || ORDER.compare(position, after) > 0)) {
            kept.offer(position, () -> new ScoredRow(demand.trim(row), score));
        }
    }

    private FirstItems<ScoredRow> noRows() {
        return new FirstItems<>(ORDER, demand.rows(), scored -> FirstItems.weigh(scored.row()));
    }

    private static double scoreAt(Position position) {
        return ((Number) Objects.requireNonNull(position.value())).doubleValue();
    }
}
