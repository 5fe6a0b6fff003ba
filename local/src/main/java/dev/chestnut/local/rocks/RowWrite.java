package dev.chestnut.local.rocks;

import dev.chestnut.core.schema.Values;
import dev.chestnut.core.table.Row;
import dev.chestnut.core.table.Table;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.rocksdb.RocksDBException;
import org.rocksdb.WriteBatch;

/** Fills one atomic write to a generation: its rows, their index entries, its stats, and their pending values. */
final class RowWrite {
    private final Database database;
    private final ValueLog log;
    private final Table table;
    private final WriteBatch batch;
    private final RecentChanges.Touched touched;
    private final GenerationStats stats;

    private final List<IndexEntries> indexes;
    private final Bytes encoded = new Bytes();

    RowWrite(Database database, ValueLog log, Table table, WriteBatch batch, RecentChanges.Touched touched) {
        this.database = database;
        this.log = log;
        this.table = table;
        this.batch = batch;
        this.touched = touched;
        this.stats = GenerationStats.read(database, table);
        this.indexes = table.indexes().stream()
                .map(index -> new IndexEntries(table, index, batch))
                .toList();
    }

    void put(List<Row> rows, long version) throws RocksDBException {
        Map<String, Row> latest = LinkedHashMap.newLinkedHashMap(rows.size());
        rows.forEach(row -> latest.put(row.id(), row));
        List<Row> written = new ArrayList<>(latest.size());
        long count = stats.rows();
        String highestId = stats.highestId();
        for (Row row : latest.values()) {
            StoredRow old = stored(row.id());
            if (old != null ? old.version() > version : removedAt(row.id(), version) >= version) {
                continue;
            }
            batch.put(StoreKeys.row(table, row.id()), new StoredRow(version, row).encode(encoded.cutTo(0)));
            refile(old == null ? null : old.row(), row);
            written.add(row);
            count += old == null ? 1 : 0;
            highestId = Values.compareText(row.id(), highestId) > 0 ? row.id() : highestId;
        }
        finish(new GenerationStats(count, highestId, stats.lastRemoval()), written);
    }

    void remove(List<String> ids, long version) throws RocksDBException {
        long count = stats.rows();
        for (String id : new LinkedHashSet<>(ids)) {
            StoredRow old = stored(id);
            if (old != null ? old.version() > version : removedAt(id, version) >= version) {
                continue;
            }
            batch.put(StoreKeys.removal(table, id), new Bytes().putLong(version).toArray());
            if (old != null) {
                batch.delete(StoreKeys.row(table, id));
                refile(old.row(), null);
                count--;
            }
        }
        finish(new GenerationStats(count, stats.highestId(), Math.max(version, stats.lastRemoval())), List.of());
    }

    void backfill(List<String> ids) throws RocksDBException {
        List<Row> rows = ids.stream()
                .map(this::stored)
                .filter(Objects::nonNull)
                .map(StoredRow::row)
                .toList();
        for (IndexEntries index :
                indexes.stream().filter(IndexEntries::isUnfilled).toList()) {
            for (Row row : rows) {
                index.refile(null, row);
            }
        }
        finish(stats, rows);
    }

    private void refile(@Nullable Row old, @Nullable Row row) throws RocksDBException {
        if (old != null) {
            touched.add(old);
        }
        if (row != null) {
            touched.add(row);
        }
        for (IndexEntries index : indexes) {
            index.refile(old, row);
        }
    }

    private void finish(GenerationStats changed, List<Row> written) throws RocksDBException {
        for (IndexEntries index : indexes) {
            index.finish();
        }
        batch.put(StoreKeys.stats(table), changed.encode());
        log.append(batch, table.id(), table.fuzzyValues(written));
    }

    /** One at a time, since the rows that a batch replaces or removes may be far larger than the batch. */
    private @Nullable StoredRow stored(String id) {
        byte[] row = Values.compareText(id, stats.highestId()) > 0 ? null : database.get(StoreKeys.row(table, id));
        return row == null ? null : StoredRow.decode(id, row);
    }

    /** The version at which a row was removed, if that can be {@code since} or later. */
    private long removedAt(String id, long since) {
        byte[] removal = stats.lastRemoval() < since ? null : database.get(StoreKeys.removal(table, id));
        return removal == null ? Long.MIN_VALUE : ByteBuffer.wrap(removal).getLong();
    }
}
