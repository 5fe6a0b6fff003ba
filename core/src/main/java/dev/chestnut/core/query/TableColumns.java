package dev.chestnut.core.query;

import com.google.common.primitives.Longs;
import dev.chestnut.api.FieldType;
import dev.chestnut.core.read.Footprint;
import dev.chestnut.core.read.MemoryBudget;
import dev.chestnut.core.read.PackedTexts;
import dev.chestnut.core.read.TableCache;
import dev.chestnut.core.read.TextColumn;
import dev.chestnut.core.table.Column;
import dev.chestnut.core.table.Row;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the columns that a query needs in the cache, or reads them in one pass over the table and leaves them there. A
 * row's number is its place in id order.
 */
final class TableColumns {
    /** Parsed values and sorting take several times as much as the texts do. */
    private static final int GROWTH = 6;

    /** However large the heap, packed texts must fit in one array. */
    private static final long MOST_BYTES = 1 << 30;

    private static final Set<FieldType> NUMBERS = Set.of(FieldType.INTEGER, FieldType.LONG, FieldType.FLOAT);

    private record Ids() implements TableCache.Key<PackedTexts> {}

    private record Texts(String storage) implements TableCache.Key<TextColumn> {}

    private record Parsed(Attribute attribute) implements TableCache.Key<ValueColumn> {}

    /** Spares later queries the attempt to read these. */
    private record TooLarge(Set<String> storages) implements TableCache.Key<Boolean> {}

    private record Scanned() implements TableCache.Key<Boolean> {}

    /** The columns of one query. */
    record View(List<String> ids, Map<Attribute, ValueColumn> columns) {
        ValueColumn of(Attribute attribute) {
            return Objects.requireNonNull(columns.get(attribute));
        }
    }

    private final Access.Source source;
    private final TableCache.Shelf cache;
    private final MemoryBudget.Reservation memory = MemoryBudget.current();

    TableColumns(Access.Source source, TableCache.Shelf cache) {
        this.source = source;
        this.cache = cache;
    }

    TableCache.Shelf cache() {
        return cache;
    }

    /** Notes a scan of these rows, and tells whether there has been one before. */
    boolean noteScan() {
        boolean before = cache.get(new Scanned()) != null || cache.get(new Ids()) != null;
        if (!before) {
            cache.put(new Scanned(), true, 0);
        }
        return before;
    }

    /** Null if one of them is not read from a field of this table, or if they don't fit in memory. */
    @Nullable
    View view(Collection<Attribute> attributes) {
        Map<Attribute, Column> fields = new HashMap<>();
        for (Attribute attribute : attributes) {
            Column field = fieldOf(attribute);
            if (field == null || !source.table().columns().contains(field)) {
                return null;
            }
            fields.put(attribute, field);
        }
        Map<String, TextColumn> texts = new HashMap<>();
        List<String> ids = texts(fields.values().stream().map(Column::storage).collect(Collectors.toSet()), texts);
        if (ids == null) {
            return null;
        }
        Map<Attribute, ValueColumn> columns = new HashMap<>();
        fields.forEach((attribute, field) -> columns.put(
                attribute, parsed(attribute, field.storage(), Objects.requireNonNull(texts.get(field.storage())))));
        return new View(ids, columns);
    }

    private static @Nullable Column fieldOf(Attribute attribute) {
        return switch (attribute) {
            case Attribute.Stored(Column column) -> column;
            case DatePart part -> part.column();
            case Caseless(Attribute exact) -> fieldOf(exact);
            case Attribute.BuiltIn builtIn -> null;
        };
    }

    /** Fills in a column for each field, and returns the ids. */
    private @Nullable List<String> texts(Set<String> storages, Map<String, TextColumn> texts) {
        PackedTexts ids = cache.get(new Ids());
        long bytes = ids == null ? 0 : ids.bytes();
        List<String> missing = new ArrayList<>();
        for (String storage : storages) {
            TextColumn kept = cache.get(new Texts(storage));
            if (kept == null) {
                missing.add(storage);
            } else {
                texts.put(storage, kept);
                bytes += kept.bytes();
            }
        }
        long room = Longs.min(MOST_BYTES, cache.capacity(), (memory.limit() - memory.reserved()) / GROWTH) - bytes;
        if (room <= 0 || cache.get(new TooLarge(storages)) != null) {
            return null;
        }
        if (ids == null || !missing.isEmpty()) {
            ids = read(ids, missing, room, texts);
            if (ids == null) {
                cache.put(new TooLarge(storages), true, Footprint.of(storages));
            }
        }
        return ids;
    }

    private @Nullable PackedTexts read(
            @Nullable PackedTexts keptIds, List<String> storages, long room, Map<String, TextColumn> texts) {
        if (source.store().count(source.table()) * Integer.BYTES * (storages.size() + 1) > room) {
            return null;
        }
        ColumnReader.Columns read = new ColumnReader(source, storages, keptIds == null, room).read();
        if (read == null) {
            return null;
        }
        if (keptIds == null) {
            cache.put(new Ids(), read.ids(), read.ids().bytes());
        }
        for (int i = 0; i < storages.size(); i++) {
            TextColumn column = read.texts().get(i);
            texts.put(storages.get(i), column);
            cache.put(new Texts(storages.get(i)), column, column.bytes());
        }
        return keptIds == null ? read.ids() : keptIds;
    }

    private ValueColumn parsed(Attribute attribute, String storage, TextColumn texts) {
        if (attribute instanceof Attribute.Stored && attribute.type() == FieldType.STRING) {
            return new ValueColumn(texts, storage, texts.texts());
        }
        ValueColumn column = cache.get(new Parsed(attribute));
        if (column == null) {
            memory.expect(GROWTH * texts.bytes());
            List<String> cells = texts.texts();
            IntFunction<@Nullable Object> parse =
                    code -> attribute.value(new Row("", Map.of(storage, cells.get(code)), ""));
            List<@Nullable Object> values = NUMBERS.contains(attribute.type())
                    ? new PackedNumbers(cells.size(), code -> (BigDecimal) parse.apply(code))
                    : IntStream.range(0, cells.size())
                            .parallel()
                            .<@Nullable Object>mapToObj(parse)
                            .toList();
            long bytes = values instanceof PackedNumbers packed ? packed.bytes() : Footprint.of(values);
            column = new ValueColumn(texts, storage, values);
            // It holds the texts too, even if their own entry makes way.
            cache.put(new Parsed(attribute), column, texts.bytes() + bytes);
        }
        return column;
    }
}
