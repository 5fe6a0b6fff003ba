package dev.chestnut.core.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Digests a file's or message's parsed rows. The order of columns, and columns with no value, change nothing. */
public final class RowDigest {
    private static final int DIGITS = 20;

    private final Hasher hasher = Hashing.murmur3_128().newHasher();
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
                hasher.putInt(fields.get(i).hashCode()).putInt(cell.length()).putBytes(cell.getBytes(UTF_8));
            }
        }
        hasher.putInt(-1);
    }

    public String finish() {
        return hasher.hash().toString().substring(0, DIGITS);
    }
}
