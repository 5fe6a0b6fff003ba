package dev.chestnut.local.rocks;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.rocksdb.Range;
import org.rocksdb.SizeApproximationFlag;
import org.rocksdb.Slice;

/** The keys from one up to, but not including, another. */
record KeyRange(byte[] from, byte[] to) {
    /** A thread of its own would not repay a smaller part. */
    private static final long LEAST_PART_BYTES = 1 << 20;

    /** Keys that agree for longer than this after the prefix stay in one part. */
    private static final int TELLING_BYTES = 128;

    private static final double CLOSE_ENOUGH = 0.01;

    /** Cuts the keys with a prefix into consecutive parts, of about equal size on disk. */
    static List<KeyRange> split(Database database, byte[] prefix, int mostParts) {
        byte[] end = Bytes.afterAll(prefix);
        long total = new KeyRange(prefix, end).bytes(database);
        int parts = Math.clamp(total / LEAST_PART_BYTES, 1, mostParts);
        List<byte[]> bounds = new ArrayList<>(List.of(prefix, end));
        for (int part = 1; part < parts; part++) {
            bounds.add(keyAfter(database, prefix, total * part / parts));
        }
        // The sizes are estimates, and a compaction may change them meanwhile.
        bounds.sort(Arrays::compareUnsigned);
        return IntStream.range(0, parts)
                .mapToObj(part -> new KeyRange(bounds.get(part), bounds.get(part + 1)))
                .toList();
    }

    /** A binary search, one bit at a time, for a key that has about so many bytes before it. */
    private static byte[] keyAfter(Database database, byte[] prefix, long wanted) {
        byte[] key = Arrays.copyOf(prefix, prefix.length + TELLING_BYTES);
        for (int bit = Byte.SIZE * prefix.length; bit < Byte.SIZE * key.length; bit++) {
            byte mask = (byte) (0x80 >>> (bit % Byte.SIZE));
            key[bit / Byte.SIZE] ^= mask;
            long before = new KeyRange(prefix, key).bytes(database);
            if (Math.abs(before - wanted) <= CLOSE_ENOUGH * wanted) {
                break;
            }
            if (before > wanted) {
                key[bit / Byte.SIZE] ^= mask;
            }
        }
        return key;
    }

    private long bytes(Database database) {
        try (Slice start = new Slice(from);
                Slice limit = new Slice(to)) {
            return database.use(db ->
                    db.getApproximateSizes(List.of(new Range(start, limit)), SizeApproximationFlag.INCLUDE_FILES)[0]);
        }
    }
}
