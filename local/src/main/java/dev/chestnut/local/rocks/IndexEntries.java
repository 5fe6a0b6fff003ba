package dev.chestnut.local.rocks;

import com.google.common.base.Utf8;
import dev.chestnut.core.table.Index;
import dev.chestnut.core.table.Row;
import dev.chestnut.core.table.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.rocksdb.RocksDBException;
import org.rocksdb.WriteBatch;

/** What one write changes in one index. */
final class IndexEntries {
    private final Index index;
    private final boolean unfilled;
    private final WriteBatch batch;
    private final Bytes key;
    private final int prefixLength;
    private final List<Entry> added = new ArrayList<>();

    /** @param start the first bytes of the key that are its own, which settle most comparisons */
    private record Entry(long start, byte[] key, int idLength) implements Comparable<Entry> {
        @Override
        public int compareTo(Entry other) {
            return start != other.start
                    ? Long.compareUnsigned(start, other.start)
                    : Arrays.compareUnsigned(key, other.key);
        }
    }

    IndexEntries(Table table, Index index, WriteBatch batch) {
        this.index = index;
        this.unfilled = table.unfilled().contains(index.storage());
        this.batch = batch;
        this.key = StoreKeys.index(table.id(), table.generation(), index.storage());
        this.prefixLength = key.length();
    }

    boolean isUnfilled() {
        return unfilled;
    }

    /** Moves a row's entry from where its old cells had it to where its new ones do. */
    void refile(@Nullable Row old, @Nullable Row row) throws RocksDBException {
        byte[] before = old == null ? null : StoreKeys.entry(key.cutTo(prefixLength), index, old);
        byte[] after = row == null ? null : StoreKeys.entry(key.cutTo(prefixLength), index, row);
        boolean moved = !Arrays.equals(before, after);
        if (before != null && moved) {
            batch.delete(before);
        }
        if (row != null && after != null && (moved || unfilled)) {
            long start = 0;
            for (int i = prefixLength; i < prefixLength + Long.BYTES; i++) {
                start = (start << Byte.SIZE) | (i < after.length ? after[i] & 0xFF : 0);
            }
            added.add(new Entry(start, after, Utf8.encodedLength(row.id())));
        }
    }

    /** Puts the new entries in their order, in which RocksDB takes them faster. */
    void finish() throws RocksDBException {
        added.sort(null);
        Bytes value = new Bytes();
        for (Entry entry : added) {
            // The value says where in the key the id starts.
            batch.put(entry.key(), value.cutTo(0).putCount(entry.idLength()).toArray());
        }
    }
}
