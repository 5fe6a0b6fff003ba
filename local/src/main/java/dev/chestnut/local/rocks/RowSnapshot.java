package dev.chestnut.local.rocks;

import com.google.common.base.Preconditions;
import dev.chestnut.core.table.Row;
import dev.chestnut.core.table.Table;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;
import org.rocksdb.ReadOptions;
import org.rocksdb.Snapshot;

/** The rows as they were when it was opened. A follower needs no RocksDB snapshot, since it holds still during a call. */
public final class RowSnapshot extends RocksRowReader implements AutoCloseable {
    private final ToLongFunction<Table> lastWrite;
    private final RecentChanges changes;
    private final @Nullable Snapshot snapshot;
    private final ReadOptions options;
    private volatile boolean closed;

    /** @param lastWrite the sequence number of the last write to a table, or a higher one during a write */
    RowSnapshot(Database database, ToLongFunction<Table> lastWrite, RecentChanges changes) {
        super(database);
        this.lastWrite = lastWrite;
        this.changes = changes;
        this.snapshot = database.snapshot();
        this.options = new ReadOptions().setSnapshot(snapshot);
    }

    @Override
    public OptionalLong stamp(Table table) {
        Snapshot held = snapshot();
        if (held == null) {
            return OptionalLong.of(database.openings());
        }
        long last = lastWrite.applyAsLong(table);
        return last <= held.getSequenceNumber() ? OptionalLong.of(last) : OptionalLong.empty();
    }

    @Override
    public Optional<List<Row>> changedSince(Table table, long stamp) {
        Snapshot held = snapshot();
        return held == null ? Optional.empty() : changes.since(table.id(), Math.min(stamp, held.getSequenceNumber()));
    }

    @Override
    @Nullable
    Snapshot snapshot() {
        requireOpen();
        return snapshot;
    }

    @Override
    ReadOptions options() {
        requireOpen();
        return options;
    }

    private void requireOpen() {
        Preconditions.checkState(!closed, "The snapshot has been closed");
    }

    @Override
    public void close() {
        if (!closed) {
            closed = true;
            options.close();
            database.release(snapshot);
        }
    }
}
