package dev.chestnut.core.catalog;

import dev.chestnut.api.FieldType;
import dev.chestnut.core.spi.Catalog;
import dev.chestnut.core.table.Column;
import dev.chestnut.core.table.Table;
import dev.chestnut.core.table.TableId;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Keeps each table's {@link LoadChoices} in an entry of its own, by storage names, so that they outlast a rename. */
public final class StoredChoices {
    private static final String NAME = "load";

    private final Catalog catalog;

    static final class ChoicesRecord {
        LoadChoices choices = LoadChoices.NONE;
    }

    static final class TextRecord {
        @Nullable
        String text;
    }

    public StoredChoices(Catalog catalog) {
        this.catalog = catalog;
    }

    /** A chosen type that the field no longer has is left out. */
    public LoadChoices read(Table table) {
        LoadChoices stored = entries(table.id()).read(NAME).choices;
        Map<String, FieldType> typed = rekey(stored.typed(), table, Column::storage, Column::name);
        table.columns()
                .forEach(column ->
                        typed.computeIfPresent(column.name(), (name, type) -> type == column.type() ? type : null));
        return new LoadChoices(
                typed,
                rekey(stored.formerTypes(), table, Column::storage, Column::name),
                rekey(stored.amounts(), table, Column::storage, Column::name),
                stored.reading(),
                stored.keepTotals());
    }

    public void write(Table table, LoadChoices choices) {
        LoadChoices stored = new LoadChoices(
                rekey(choices.typed(), table, Column::name, Column::storage),
                rekey(choices.formerTypes(), table, Column::name, Column::storage),
                rekey(choices.amounts(), table, Column::name, Column::storage),
                choices.reading(),
                choices.keepTotals());
        entries(table.id()).update(NAME, record -> record.choices = stored);
    }

    /** A type that a put gave to a field of a growing schema lasts, as one that a load gave does. */
    public void chooseChangedTypes(Table before, Table after) {
        LoadChoices earlier = read(after);
        Map<String, FieldType> typed = new TreeMap<>(earlier.typed());
        Map<String, FieldType> former =
                before.columns().stream().collect(Collectors.toMap(Column::storage, Column::type));
        after.columns().stream()
                .filter(column -> column.type() != former.get(column.storage()))
                .forEach(column -> typed.put(column.name(), column.type()));
        write(
                after,
                new LoadChoices(
                        typed, earlier.formerTypes(), earlier.amounts(), earlier.reading(), earlier.keepTotals()));
    }

    /** Any other text that is kept for as long as the table is. */
    public Optional<String> readText(TableId table, String name) {
        return Optional.ofNullable(texts(table).read(name).text);
    }

    public void writeText(TableId table, String name, String text) {
        texts(table).update(name, record -> record.text = text);
    }

    private JsonEntries<TextRecord> texts(TableId table) {
        return new JsonEntries<>(catalog, folder(table), TextRecord.class);
    }

    public void forget(TableId table) {
        catalog.removeAll(folder(table) + "/");
    }

    private static <T> Map<String, T> rekey(
            Map<String, T> values, Table table, Function<Column, String> from, Function<Column, String> to) {
        Map<String, T> rekeyed = new TreeMap<>();
        for (Column column : table.columns()) {
            T value = values.get(from.apply(column));
            if (value != null) {
                rekeyed.put(to.apply(column), value);
            }
        }
        return rekeyed;
    }

    private JsonEntries<ChoicesRecord> entries(TableId table) {
        return new JsonEntries<>(catalog, folder(table), ChoicesRecord.class);
    }

    /** All that lies under it goes when the table does. */
    public static String folder(TableId table) {
        return "choices/" + table.uid();
    }
}
