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

    /** How many bytes all the added keys start with. */
    private int shared = Integer.MAX_VALUE;

    private record Entry(byte[] key, int idLength) {}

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
            byte[] first = added.isEmpty() ? after : added.getFirst().key();
            int mismatch = Arrays.mismatch(first, after);
            shared = Math.min(shared, mismatch < 0 ? after.length : mismatch);
            added.add(new Entry(after, Utf8.encodedLength(row.id())));
        }
    }

    /** Puts the new entries. RocksDB takes them faster if they are nearly in order. */
    void finish() throws RocksDBException {
        long placeMask = 2L * Integer.highestOneBit(added.size()) - 1;
        long[] order = new long[added.size()];
        Arrays.setAll(order, place -> (start(added.get(place).key()) & ~placeMask) | place);
        Arrays.sort(order);
        Bytes value = new Bytes();
        for (long sorted : order) {
            Entry entry = added.get((int) (sorted & placeMask));
            // The value says where in the key the id starts.
            batch.put(entry.key(), value.cutTo(0).putCount(entry.idLength()).toArray());
        }
    }

    /** A key's first bytes that aren't shared, as a number that sorts as they do. */
    private long start(byte[] entry) {
        long start = 0;
        for (int i = shared; i < shared + Long.BYTES; i++) {
            start = (start << Byte.SIZE) | (i < entry.length ? entry[i] & 0xFF : 0);
        }
        return start ^ Long.MIN_VALUE;
    }
}
