package dev.chestnut.core.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import java.nio.ByteBuffer;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Digests a file's or message's parsed rows. The order of columns, and columns with no value, change nothing. */
public final class RowDigest {
    private static final int DIGITS = 20;
    private static final byte[] NO_BYTES = {};

    private final Hasher hasher = Hashing.sha256().newHasher();

    /** Cells are hashed many at a time, since a call costs more than a short cell does. */
    private final ByteBuffer pending = ByteBuffer.allocate(1 << 13);

    private final List<String> fields;
    private final int[] byName;

    public RowDigest(List<String> fields) {
        this.fields = List.copyOf(fields);
        this.byName = IntStream.range(0, fields.size())
                .boxed()
                .sorted(Comparator.comparing(fields::get))
                .mapToInt(Integer::intValue)
                .toArray();
    }

    public void add(@Nullable String[] cells) {
        for (int i : byName) {
            String cell = cells[i];
            if (cell != null) {
                put(fields.get(i).hashCode(), cell.length(), cell.getBytes(UTF_8));
            }
        }
        put(0, -1, NO_BYTES);
    }

    private void put(int field, int length, byte[] bytes) {
        if (pending.remaining() < bytes.length + 2 * Integer.BYTES) {
            flush();
        }
        pending.putInt(field).putInt(length);
        if (bytes.length <= pending.remaining()) {
            pending.put(bytes);
        } else {
            flush();
            hasher.putBytes(bytes);
        }
    }

    private void flush() {
        hasher.putBytes(pending.array(), 0, pending.position());
        pending.clear();
    }

    public String finish() {
        flush();
        return hasher.hash().toString().substring(0, DIGITS);
    }
}
