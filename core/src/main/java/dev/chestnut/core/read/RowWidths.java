package dev.chestnut.core.read;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.collect.AbstractIterator;
import dev.chestnut.core.spi.RowReader;
import dev.chestnut.core.table.Row;
import dev.chestnut.core.table.Table;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Remembers the widest row lately read from each table. A row can take megabytes, and its size is not known until it has
 * been read, so this is how a read makes room for its rows beforehand. Safe for many threads.
 */
public final class RowWidths {
    /** A row is held as it is stored, as values and as output. */
    private static final int COPIES = 3;

    private static final int BATCH_ROWS = 128;
    private static final long BATCH_BYTES = 1 << 20;
    private static final Cache<Long, Long> WIDEST = CacheBuilder.newBuilder()
            .maximumSize(10_000)
            .expireAfterWrite(Duration.ofHours(1))
            .build();

    private RowWidths() {}

    /** Waits until the current call has memory to work on one row, and to hold this many. */
    public static void makeRoom(Table table, int rows) {
        MemoryBudget.current().expect((rows - 1L + COPIES) * widest(table));
    }

    public static void note(Table table, Row row) {
        long width = Footprint.of(row);
        if (width > widest(table)) {
            WIDEST.asMap().merge(table.id().uid(), width, Math::max);
            makeRoom(table, 1);
        }
    }

    /** Reads rows by their ids, lazily, in batches that are smaller where rows are wide. */
    public static Iterator<List<Row>> inBatches(RowReader store, Table table, List<String> ids) {
        return new AbstractIterator<>() {
            private int from;

            @Override
            protected @Nullable List<Row> computeNext() {
                if (from == ids.size()) {
                    return endOfData();
                }
                long width = widest(table);
                int count =
                        Math.min(ids.size() - from, width == 0 ? 1 : Math.clamp(BATCH_BYTES / width, 1, BATCH_ROWS));
                makeRoom(table, count);
                List<Row> rows = store.get(table, ids.subList(from, from + count));
                from += count;
                rows.forEach(row -> note(table, row));
                return rows;
            }
        };
    }

    private static long widest(Table table) {
        return WIDEST.asMap().getOrDefault(table.id().uid(), 0L);
    }
}
