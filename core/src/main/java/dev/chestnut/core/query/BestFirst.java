package dev.chestnut.core.query;

import com.google.common.collect.AbstractIterator;
import dev.chestnut.core.query.Order.Position;
import dev.chestnut.core.schema.Values;
import dev.chestnut.core.table.Row;
import java.util.Comparator;
import java.util.Map;
import java.util.Objects;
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

    private static final Comparator<Position> ORDER =
            Comparator.comparingDouble(BestFirst::scoreAt).reversed().thenComparing(Position::id, Values::compareText);

    private final Access.Source source;
    private final Condition condition;
    private final Demand demand;
    private final Access narrow;
    private @Nullable BestValues best;
    private @Nullable Position after;
    private Leaders<ScoredRow> leaders;
    private boolean more = true;

    BestFirst(Access.Source source, Condition condition, Demand demand, @Nullable Position after) {
        this.source = source;
        this.condition = condition;
        this.demand = demand;
        this.after = after;
        this.narrow = new Planner(source).plan(condition);
        this.leaders = noLeaders();
        boolean few = !(narrow instanceof Access.Scan) && narrow.size(source, FEW_ROWS) <= FEW_ROWS;
        this.best = few ? null : BestValues.of(source, condition);
    }

    @Override
    protected @Nullable ScoredRow computeNext() {
        Map.Entry<Position, ScoredRow> first = leaders.poll();
        while (first == null && more) {
            leaders = noLeaders();
            if (best == null || (after != null && scoreAt(after) <= best.ceiling())) {
                readAll();
                more = leaders.overflowed();
            } else {
                readBest(best);
                best = leaders.full() ? best : null;
            }
            first = leaders.poll();
        }
        if (first == null) {
            return endOfData();
        }
        after = first.getKey();
        return first.getValue();
    }

    private void readAll() {
        try (Rows rows = narrow.open(source, null).passing(condition)) {
            for (Row row = rows.next(); row != null; row = rows.next()) {
                offer(row, Double.NEGATIVE_INFINITY);
            }
        }
    }

    private void readBest(BestValues values) {
        for (BestValues.Entry entry : values.entries()) {
            if (!leaders.admits(new Position(entry.score(), ""))) {
                return;
            }
            try (Rows rows = entry.lookup().open(source, null)) {
                // They come in id order and score no more than their value, so once one can't place, none can.
                for (Row row = rows.next();
                        row != null && leaders.admits(new Position(entry.score(), row.id()));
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
            leaders.offer(position, () -> new ScoredRow(demand.trim(row), score));
        }
    }

    private Leaders<ScoredRow> noLeaders() {
        return new Leaders<>(ORDER, demand.rows(), scored -> Leaders.weigh(scored.row()));
    }

    private static double scoreAt(Position position) {
        return ((Number) Objects.requireNonNull(position.value())).doubleValue();
    }
}
