package dev.chestnut.core.table;

import dev.chestnut.api.IndexDefinition;
import dev.chestnut.core.schema.Values;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * An index as it is stored.
 *
 * @param storage never changed and never reused; retyping one of its fields makes a new index
 * @param columns in the order of its values' parts, which is that of their names when it was made
 */
public record Index(String storage, List<Column> columns, boolean fuzzy) {

    /** The most characters that a new row may have in a key or an indexed value, all its parts together. */
    public static final int MAX_LENGTH = 8000;

    /** An index that no store has. */
    public static Index madeUp(List<Column> columns) {
        return new Index("", columns, false);
    }

    public IndexDefinition definition() {
        return new IndexDefinition(columns.stream().map(Column::name).toList(), fuzzy);
    }

    /** What users call it: the sorted field names, joined by commas. */
    public String name() {
        return definition().name();
    }

    /**
     * The value that a row is filed under, or null if it has none of the fields. Each part is {@link Values#identity}
     * of a field's value. In a composite value, an absent field's part is empty.
     */
    public @Nullable IndexValue valueOf(Row row) {
        String[] parts = new String[columns.size()];
        boolean any = false;
        for (int i = 0; i < parts.length; i++) {
            Object value = columns.get(i).value(row);
            any |= value != null;
            parts[i] = value == null ? "" : Values.identity(value);
        }
        return any ? new IndexValue(storage, List.of(parts)) : null;
    }

    /** A value's parts in the order of {@link #name()}, which a rename may have changed. */
    public List<String> partsByName(IndexValue value) {
        return IntStream.range(0, columns.size())
                .boxed()
                .sorted(Comparator.comparing(i -> columns.get(i).name()))
                .map(value.parts()::get)
                .toList();
    }
}
