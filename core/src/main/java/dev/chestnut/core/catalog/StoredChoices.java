package dev.chestnut.core.catalog;

import dev.chestnut.api.FieldType;
import dev.chestnut.core.port.Catalog;
import dev.chestnut.core.table.Column;
import dev.chestnut.core.table.Table;
import dev.chestnut.core.table.TableId;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;

/** Keeps each table's {@link LoadChoices} in an entry of its own, by storage names, so that they outlast a rename. */
public final class StoredChoices {
    private static final String NAME = "load";

    private final Catalog catalog;

    static final class ChoicesRecord {
        LoadChoices choices = LoadChoices.NONE;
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
                rekey(stored.formerKeyTypes(), table, Column::storage, Column::name),
                stored.reading(),
                stored.keepTotals());
    }

    public void write(Table table, LoadChoices choices) {
        LoadChoices stored = new LoadChoices(
                rekey(choices.typed(), table, Column::name, Column::storage),
                rekey(choices.formerKeyTypes(), table, Column::name, Column::storage),
                choices.reading(),
                choices.keepTotals());
        entries(table.id()).update(NAME, record -> record.choices = stored);
    }

    public void forget(TableId table) {
        catalog.removeAll(folder(table) + "/");
    }

    private static Map<String, FieldType> rekey(
            Map<String, FieldType> types, Table table, Function<Column, String> from, Function<Column, String> to) {
        Map<String, FieldType> rekeyed = new TreeMap<>();
        for (Column column : table.columns()) {
            FieldType type = types.get(from.apply(column));
            if (type != null) {
                rekeyed.put(to.apply(column), type);
            }
        }
        return rekeyed;
    }

    private JsonEntries<ChoicesRecord> entries(TableId table) {
        return new JsonEntries<>(catalog, folder(table), ChoicesRecord.class);
    }

    private static String folder(TableId table) {
        return "choices/" + table.uid();
    }
}
