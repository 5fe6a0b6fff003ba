package dev.chestnut.local.rocks;

import dev.chestnut.core.read.Footprint;
import dev.chestnut.core.table.Row;
import dev.chestnut.core.table.TableId;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The rows of this process's latest small writes, both as they were and as they became. Safe for many threads. */
final class RecentChanges {
    private static final long MOST_BYTES = 4 << 20;
    private static final int MOST_ROWS_OF_A_WRITE = 2_000;

    private final Deque<Write> writes = new ArrayDeque<>();

    /** By table, the {@link Write#after} of the last write that is no longer here. */
    private final Map<Long, Long> forgotten = new HashMap<>();

    private long bytes;

    /** @param after RocksDB's sequence number before the write */
    private record Write(long table, long after, List<Row> rows, long bytes) {}

    /** Gathers the rows of one write. */
    static final class Touched {
        private final List<Row> rows = new ArrayList<>();
        private long bytes;

        void add(Row row) {
            if (isWhole()) {
                rows.add(row);
                bytes += Footprint.of(row);
            }
        }

        private boolean isWhole() {
            return rows.size() <= MOST_ROWS_OF_A_WRITE && bytes <= MOST_BYTES;
        }
    }

    /** Writes are added in order, each before any reader can see it. */
    synchronized void add(TableId table, long after, Touched touched) {
        if (!touched.isWhole()) {
            forgotten.put(table.uid(), after);
        } else if (!touched.rows.isEmpty()) {
            writes.add(new Write(table.uid(), after, touched.rows, touched.bytes));
            bytes += touched.bytes;
        }
        while (bytes > MOST_BYTES) {
            Write oldest = writes.remove();
            bytes -= oldest.bytes();
            forgotten.merge(oldest.table(), oldest.after(), Math::max);
        }
    }

    /** Empty if a write since that sequence number has been forgotten. */
    synchronized Optional<List<Row>> since(TableId table, long sequence) {
        return forgotten.getOrDefault(table.uid(), -1L) >= sequence
                ? Optional.empty()
                : Optional.of(writes.stream()
                        .filter(write -> write.table() == table.uid() && write.after() >= sequence)
                        .flatMap(write -> write.rows().stream())
                        .toList());
    }
}
