package dev.chestnut.core.query;

import dev.chestnut.core.table.Row;
import java.util.Comparator;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** Keeps the first few of the items offered, in an order, within bounds on their number and their memory. */
final class Leaders<T> {
    private static final long MOST_BYTES = 32L << 20;
    private static final int BYTES_PER_ROW = 200;
    private static final int BYTES_PER_CELL = 90;

    private final Comparator<Order.Position> order;
    private final int most;
    private final ToLongFunction<T> weigher;
    private final TreeMap<Order.Position, T> kept;
    private long bytes;

    /** The earliest position that was dropped. Keeping anything after it would leave a gap. */
    private Order.@Nullable Position cutoff;

    Leaders(Comparator<Order.Position> order, int most, ToLongFunction<T> weigher) {
        this.order = order;
        this.most = most;
        this.weigher = weigher;
        this.kept = new TreeMap<>(order);
    }

    /** Roughly the memory that a row takes. */
    static long weigh(Row row) {
        long bytes = BYTES_PER_ROW;
        for (String cell : row.cells().values()) {
            bytes += BYTES_PER_CELL + cell.length();
        }
        return bytes;
    }

    /** Whether an item at this position could still be kept. */
    boolean admits(Order.Position position) {
        return cutoff == null || order.compare(position, cutoff) < 0;
    }

    /** The item is made only if it is kept, which in a long read few are. */
    void offer(Order.Position position, Supplier<T> maker) {
        if (!admits(position)) {
            return;
        }
        T item = maker.get();
        if (kept.putIfAbsent(position, item) != null) {
            return;
        }
        bytes += weigher.applyAsLong(item);
        while (kept.size() > most || (bytes > MOST_BYTES && kept.size() > 1)) {
            Map.Entry<Order.Position, T> dropped = Objects.requireNonNull(kept.pollLastEntry());
            bytes -= weigher.applyAsLong(dropped.getValue());
            cutoff = dropped.getKey();
        }
    }

    /** Whether it has as many as were asked for, or as fit. */
    boolean full() {
        return cutoff != null || kept.size() == most;
    }

    /** Whether any item was dropped. */
    boolean overflowed() {
        return cutoff != null;
    }

    /** Removes the first item, or returns null when none is left. */
    Map.@Nullable Entry<Order.Position, T> poll() {
        return kept.pollFirstEntry();
    }
}
