package dev.chestnut.core.read;

import dev.chestnut.core.spi.RowReader;
import dev.chestnut.core.table.Table;
import dev.chestnut.core.table.TableId;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * What has been worked out from a table's rows, such as its columns, kept until those rows change. Its memory comes from
 * a {@link MemoryBudget}, and what was used longest ago makes way. Nothing in it is ever stored. Safe for many threads.
 */
public final class TableCache implements AutoCloseable {
    private static final int MOST_ENTRIES = 1024;

    /** Names one thing that can be worked out from any table's rows. Keys are compared by {@code equals}. */
    @SuppressWarnings("UnusedTypeParameter") // It ties a key to the type of what is kept under it.
    public interface Key<T> {}

    /** Without a stamp, it stands for every state of the generation. */
    private record State(TableId table, int generation, OptionalLong stamp) {
        boolean outdates(State other) {
            boolean otherStamp = stamp.isPresent() && other.stamp.isPresent() && !stamp.equals(other.stamp);
            return table.equals(other.table) && (generation != other.generation || otherStamp);
        }
    }

    private record Place(State state, Key<?> key) {}

    private record Entry(Object value, long bytes) {}

    private final MemoryBudget budget;
    private final LinkedHashMap<Place, Entry> entries = new LinkedHashMap<>(16, 0.75f, true);

    TableCache(MemoryBudget budget) {
        this.budget = budget;
    }

    /** Take it before reading the rows, since a store that holds no snapshot may change meanwhile. */
    Shelf shelf(RowReader rows, Table table) {
        OptionalLong stamp = rows.stamp(table);
        return new Shelf(table, stamp.isEmpty() ? null : new State(table.id(), table.generation(), stamp));
    }

    /** The part of the cache for one state of one table's rows. */
    public final class Shelf {
        private final Table table;
        private final @Nullable State state;

        private Shelf(Table table, @Nullable State state) {
            this.table = table;
            this.state = state;
        }

        /** The part for what outlasts writes, because its user can bring it up to date. */
        public Shelf lasting() {
            return new Shelf(table, new State(table.id(), table.generation(), OptionalLong.empty()));
        }

        /** The most bytes that it could keep. That is none if the reader can't tell which state it sees. */
        public long capacity() {
            return state == null ? 0 : budget.cacheLimit();
        }

        @SuppressWarnings("unchecked") // Only put adds entries, and it takes a T.
        public <T> @Nullable T get(Key<T> key) {
            synchronized (entries) {
                Entry entry = state == null ? null : entries.get(new Place(state, key));
                return entry == null ? null : (T) entry.value();
            }
        }

        /** Keeps a value, which must never change, if room can be made for it. */
        public <T> void put(Key<T> key, T value, long bytes) {
            if (state == null || bytes > capacity()) {
                return;
            }
            Place place = new Place(state, key);
            synchronized (entries) {
                entries.keySet().stream()
                        .filter(old -> old.equals(place) || state.outdates(old.state()))
                        .toList()
                        .forEach(TableCache.this::remove);
                while (entries.size() >= MOST_ENTRIES || !budget.tryReserveForCache(bytes)) {
                    Map.Entry<Place, Entry> eldest = entries.firstEntry();
                    if (eldest == null) {
                        return;
                    }
                    remove(eldest.getKey());
                }
                entries.put(place, new Entry(value, bytes));
            }
        }
    }

    private void remove(Place place) {
        Entry entry = entries.remove(place);
        if (entry != null) {
            budget.releaseFromCache(entry.bytes());
        }
    }

    @Override
    public void close() {
        synchronized (entries) {
            entries.values().forEach(entry -> budget.releaseFromCache(entry.bytes()));
            entries.clear();
        }
    }
}
