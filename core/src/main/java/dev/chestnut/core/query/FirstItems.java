package dev.chestnut.core.query;

import dev.chestnut.core.read.Footprint;
import dev.chestnut.core.read.MemoryBudget;
import dev.chestnut.core.table.Row;
import java.util.Comparator;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** Keeps the first few of the items offered, in an order, within bounds on their number and their memory. */
final class FirstItems<T> {
    private static final long MOST_BYTES = 32L << 20;
    private static final int BYTES_PER_ENTRY = 100;

    private final Comparator<Order.Position> order;
    private final int most;
    private final ToLongFunction<T> weigher;
    private final TreeMap<Order.Position, T> kept;
    private final MemoryBudget.Reservation memory = MemoryBudget.current();
    private final long mostBytes = Math.min(MOST_BYTES, memory.limit() / 8);
    private long bytes;
    private long reserved;

    /** The earliest position that was dropped. Keeping anything after it would leave a gap. */
    private Order.@Nullable Position cutoff;

    FirstItems(Comparator<Order.Position> order, int most, ToLongFunction<T> weigher) {
        this.order = order;
        this.most = most;
        this.weigher = weigher;
        this.kept = new TreeMap<>(order);
    }

    /** Roughly the memory that a row takes. */
    static long weigh(Row row) {
        return BYTES_PER_ENTRY + Footprint.of(row);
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
        while (kept.size() > most || (bytes > mostBytes && kept.size() > 1)) {
            Map.Entry<Order.Position, T> dropped = Objects.requireNonNull(kept.pollLastEntry());
            bytes -= weigher.applyAsLong(dropped.getValue());
            cutoff = dropped.getKey();
        }
        if (bytes > reserved) {
            memory.reserve(bytes - reserved);
            reserved = bytes;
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
        if (kept.isEmpty()) {
            discard();
        }
        return kept.pollFirstEntry();
    }

    /** Drops the items, and gives their memory back before the call ends. */
    void discard() {
        kept.clear();
        memory.release(reserved);
        bytes = 0;
        reserved = 0;
    }
}
