package dev.chestnut.formats.load;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.LongBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Counts the keys that repeat within a file, in bounded memory. It keeps a hash of each, in buckets that spill to disk
 * and are sorted one at a time.
 */
final class RepeatedKeys implements AutoCloseable {
    private static final int BUCKET_BITS = 8;
    private static final int HASHES_PER_BUCKET = 8192;
    private static final int MOST_EXAMPLES = 100_000;

    private final long[][] buckets = new long[1 << BUCKET_BITS][16];
    private final int[] sizes = new int[buckets.length];
    private final List<List<Long>> spilled =
            Stream.<List<Long>>generate(ArrayList::new).limit(buckets.length).toList();
    private @Nullable FileChannel spill;

    /**
     * What was found.
     *
     * @param count how many rows have the key of an earlier one
     * @param hashes those of the keys that repeat, or of many of them
     */
    record Repeats(long count, Set<Long> hashes) {}

    static long hash(List<String> key) {
        long hash = 0;
        for (String part : key) {
            hash = hash * 0x9E3779B97F4A7C15L
                    + Hashing.farmHashFingerprint64()
                            .hashBytes(part.getBytes(UTF_8))
                            .asLong();
        }
        return hash;
    }

    void add(long hash) {
        int bucket = (int) (hash >>> (Long.SIZE - BUCKET_BITS));
        if (sizes[bucket] == HASHES_PER_BUCKET) {
            spill(bucket);
        } else if (sizes[bucket] == buckets[bucket].length) {
            buckets[bucket] = Arrays.copyOf(buckets[bucket], 2 * sizes[bucket]);
        }
        buckets[bucket][sizes[bucket]++] = hash;
    }

    private void spill(int bucket) {
        try {
            if (spill == null) {
                spill = FileChannel.open(
                        Files.createTempFile("chestnut-keys", null),
                        StandardOpenOption.READ,
                        StandardOpenOption.WRITE,
                        StandardOpenOption.DELETE_ON_CLOSE);
            }
            ByteBuffer block = ByteBuffer.allocate(HASHES_PER_BUCKET * Long.BYTES);
            block.asLongBuffer().put(buckets[bucket]);
            spilled.get(bucket).add(spill.position());
            while (block.hasRemaining()) {
                spill.write(block);
            }
            sizes[bucket] = 0;
        } catch (IOException e) {
            throw failed(e);
        }
    }

    Repeats finish() {
        long count = 0;
        Set<Long> repeated = new HashSet<>();
        for (int bucket = 0; bucket < buckets.length; bucket++) {
            // Merged block by block, a key that millions of rows share is held once.
            long[] hashes = Arrays.copyOf(buckets[bucket], sizes[bucket]);
            int size = hashes.length;
            long added = size;
            for (long position : spilled.get(bucket)) {
                if (size + HASHES_PER_BUCKET > hashes.length) {
                    size = dropRepeats(hashes, size, repeated);
                    hashes = Arrays.copyOf(hashes, 4 * (size + HASHES_PER_BUCKET));
                }
                readBlock(position).get(hashes, size, HASHES_PER_BUCKET);
                size += HASHES_PER_BUCKET;
                added += HASHES_PER_BUCKET;
            }
            count += added - dropRepeats(hashes, size, repeated);
        }
        return new Repeats(count, repeated);
    }

    /** Sorts the first hashes, keeps one of each at the front, and returns how many those are. */
    private static int dropRepeats(long[] hashes, int size, Set<Long> repeated) {
        Arrays.sort(hashes, 0, size);
        int kept = 0;
        for (int i = 0; i < size; i++) {
            if (kept == 0 || hashes[i] != hashes[kept - 1]) {
                hashes[kept++] = hashes[i];
            } else if (repeated.size() < MOST_EXAMPLES) {
                repeated.add(hashes[i]);
            }
        }
        return kept;
    }

    private LongBuffer readBlock(long position) {
        ByteBuffer block = ByteBuffer.allocate(HASHES_PER_BUCKET * Long.BYTES);
        try {
            while (block.hasRemaining()) {
                if (Objects.requireNonNull(spill).read(block, position + block.position()) < 0) {
                    throw new EOFException();
                }
            }
        } catch (IOException e) {
            throw failed(e);
        }
        return block.flip().asLongBuffer();
    }

    private static ChestnutException failed(IOException e) {
        return new ChestnutException(
                ErrorCode.UNAVAILABLE, "Cannot keep keys in a temporary file: " + e.getMessage(), e);
    }

    @Override
    public void close() {
        try {
            if (spill != null) {
                spill.close();
            }
        } catch (IOException e) {
            throw failed(e);
        }
    }
}
