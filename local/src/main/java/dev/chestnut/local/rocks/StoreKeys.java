package dev.chestnut.local.rocks;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.chestnut.core.schema.Timestamp;
import dev.chestnut.core.schema.Values;
import dev.chestnut.core.table.Column;
import dev.chestnut.core.table.Index;
import dev.chestnut.core.table.IndexValue;
import dev.chestnut.core.table.Row;
import dev.chestnut.core.table.Table;
import dev.chestnut.core.table.TableId;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalTime;
import org.jspecify.annotations.Nullable;

/**
 * The keys in RocksDB. This layout is part of the storage format.
 *
 * <pre>
 * C name                                      a catalog entry
 * V                                           the highest version written
 * G table generation H                        a generation's stats: its row count and bounds
 * G table generation R id                     a row
 * G table generation I index value id         a row's entry in an index
 * G table generation X hash                   the version at which a row was removed
 * L table E                                   the end of a table's value log
 * L table P stage                             a stage's place in it
 * L table V chunk                             a chunk of values
 * </pre>
 */
final class StoreKeys {
    static final byte[] HIGHEST_VERSION = {'V'};

    /** A key's first bytes, up to the letter that says what of a generation it is. */
    static final int SECTION_BYTES = 1 + Long.BYTES + Integer.BYTES + 1;

    private static final int ABSENT = 0;
    private static final int NEGATIVE = 1;
    private static final int ZERO = 2;
    private static final int PRESENT = 3;

    private StoreKeys() {}

    static byte[] catalog(String name) {
        return new Bytes().put('C').put(name.getBytes(UTF_8)).toArray();
    }

    static Bytes generation(TableId table, int generation) {
        return new Bytes().put('G').putLong(table.uid()).putInt(generation);
    }

    static byte[] stats(Table table) {
        return generation(table.id(), table.generation()).put('H').toArray();
    }

    static byte[] row(Table table, String id) {
        return generation(table.id(), table.generation())
                .put('R')
                .put(id.getBytes(UTF_8))
                .toArray();
    }

    /** Under a hash, so that a deleted key is not kept. */
    static byte[] removal(Table table, String id) {
        return generation(table.id(), table.generation())
                .put('X')
                .put(Hashing.murmur3_128().hashString(id, UTF_8).asBytes())
                .toArray();
    }

    static Bytes index(TableId table, int generation, String index) {
        return generation(table, generation).put('I').putEscaped(index).endText();
    }

    /** Where a row is filed in an index, or null if it has none of the fields. */
    static byte @Nullable [] entry(Table table, Index index, Row row) {
        return entry(index(table.id(), table.generation(), index.storage()), index, row);
    }

    /** The same, after a key that holds the index's own. */
    static byte @Nullable [] entry(Bytes key, Index index, Row row) {
        boolean any = false;
        for (Column column : index.columns()) {
            Object value = column.value(row);
            any |= value != null;
            part(key, value);
        }
        return any ? key.put(row.id().getBytes(UTF_8)).toArray() : null;
    }

    /** What the entries of one value start with, or null if the table can't hold that value. */
    static byte @Nullable [] value(Table table, IndexValue value) {
        Index index = table.indexes().stream()
                .filter(each -> each.storage().equals(value.index()))
                .findFirst()
                .orElse(null);
        if (index == null || index.columns().size() != value.parts().size()) {
            return null;
        }
        Bytes key = index(table.id(), table.generation(), index.storage());
        for (int i = 0; i < value.parts().size(); i++) {
            String part = value.parts().get(i);
            Object parsed = Values.parse(index.columns().get(i).type(), part);
            if (parsed == null && !part.isEmpty()) {
                return null;
            }
            part(key, parsed);
        }
        return key.toArray();
    }

    /** What the entries of all text with a prefix start with. */
    static Bytes textPrefix(Bytes key, String prefix) {
        return prefix.isEmpty() ? key : key.put(PRESENT).putEscaped(prefix);
    }

    /** Appends a parsed value, in bytes that sort as {@link Values#compare} does and that no other value's start with. */
    @CanIgnoreReturnValue
    static Bytes part(Bytes key, @Nullable Object value) {
        return switch (value) {
            case null -> key.put(ABSENT);
            case String text when text.isEmpty() -> key.put(ABSENT);
            case BigDecimal number -> number(key, number);
            case LocalTime time -> key.put(PRESENT).putLong(time.toNanoOfDay());
            case Timestamp timestamp -> instant(key, timestamp.instant());
            // Booleans, dates and UUIDs sort as their text does.
            default -> key.put(PRESENT).putEscaped(Values.identity(value)).endText();
        };
    }

    private static Bytes instant(Bytes key, Instant instant) {
        return key.put(PRESENT)
                .putLong(instant.getEpochSecond() ^ Long.MIN_VALUE)
                .putInt(instant.getNano());
    }

    /** The sign, the place of the first digit, then the digits. In a negative number the last two are inverted. */
    private static Bytes number(Bytes key, BigDecimal number) {
        if (number.signum() == 0) {
            return key.put(ZERO);
        }
        int invert = number.signum() < 0 ? -1 : 0;
        BigDecimal plain = number.stripTrailingZeros();
        key.put(invert == 0 ? PRESENT : NEGATIVE)
                .putInt((plain.precision() - plain.scale()) ^ Integer.MIN_VALUE ^ invert);
        BigInteger whole = plain.unscaledValue().abs();
        String digits = whole.bitLength() < Long.SIZE ? Long.toString(whole.longValue()) : whole.toString();
        for (int i = 0; i < digits.length(); i++) {
            key.put(digits.charAt(i) ^ invert);
        }
        return key.put(invert);
    }

    static Bytes log(TableId table) {
        return new Bytes().put('L').putLong(table.uid());
    }
}
