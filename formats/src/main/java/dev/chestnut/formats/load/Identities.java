package dev.chestnut.formats.load;

import dev.chestnut.api.Field;
import dev.chestnut.api.FieldType;
import dev.chestnut.core.schema.Values;
import dev.chestnut.core.write.RowDigest;
import dev.chestnut.formats.read.RawRow;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Works out what identifies a file's rows: with a key, which keys repeat; without one, the digest of all the rows. That
 * is of the file alone, so that it stays the same file when its schema changes.
 */
final class Identities implements AutoCloseable {
    private final RowDigest digest;
    private final RepeatedKeys keys = new RepeatedKeys();
    private final List<Field> key;
    private final int[] keyPlaces;
    private final int width;

    /** The outcome. The digest means nothing where there is a key. */
    record Result(String digest, RepeatedKeys.Repeats repeats) {}

    /**
     * For rows under these headings that have cells for these fields, which include the key's.
     *
     * @param key in the order of the schema's fields, so that every pass over a file gives a key the same hash
     */
    Identities(List<String> headings, List<String> fields, List<Field> key) {
        this.digest = new RowDigest(key.isEmpty() ? ColumnNames.forHeadings(headings) : List.of());
        this.width = headings.size();
        this.key = key;
        this.keyPlaces = key.stream().map(Field::name).mapToInt(fields::indexOf).toArray();
    }

    /** Whether equal values of a type have equal stored text. */
    static boolean hasOneSpelling(FieldType type) {
        return switch (type) {
            case STRING, INTEGER, LONG, DATE -> true;
            case FLOAT, BOOLEAN, TIMESTAMP, TIME, UUID -> false;
        };
    }

    /** Adds a row that is not malformed, with its cells by field unless it doesn't fit the schema. */
    void add(RawRow row, @Nullable String @Nullable [] cells) {
        if (key.isEmpty()) {
            digest.add(row.cells().length < width ? Arrays.copyOf(row.cells(), width) : row.cells());
        } else if (cells != null) {
            keys.add(RepeatedKeys.hash(keyOf(cells)));
        }
    }

    List<String> keyOf(@Nullable String[] cells) {
        String[] parts = new String[keyPlaces.length];
        for (int i = 0; i < parts.length; i++) {
            FieldType type = key.get(i).type();
            String cell = Objects.requireNonNullElse(cells[keyPlaces[i]], "");
            Object value = hasOneSpelling(type) ? null : Values.parse(type, cell);
            parts[i] = value == null ? cell : Values.identity(value);
        }
        return Arrays.asList(parts);
    }

    Result finish() {
        return new Result(digest.finish(), keys.finish());
    }

    @Override
    public void close() {
        keys.close();
    }
}
