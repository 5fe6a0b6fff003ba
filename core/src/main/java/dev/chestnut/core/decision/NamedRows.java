package dev.chestnut.core.decision;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.Iterables;
import com.google.common.collect.ListMultimap;
import dev.chestnut.api.FieldType;
import dev.chestnut.core.read.Footprint;
import dev.chestnut.core.read.MemoryBudget;
import dev.chestnut.core.schema.Values;
import dev.chestnut.core.spi.RowReader;
import dev.chestnut.core.table.Column;
import dev.chestnut.core.table.Index;
import dev.chestnut.core.table.IndexValue;
import dev.chestnut.core.table.Row;
import dev.chestnut.core.table.RowIds;
import dev.chestnut.core.table.Table;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The rows that decisions name. A name is some of a row's cells by storage name: its key, or all that a row without a key
 * had when it was decided. Fields that were added or dropped since are not compared. Equal rows share a name.
 */
public final class NamedRows {
    private static final int READ_AT_ONCE = 512;

    /** For more names than this, one scan is cheaper than a lookup for each. */
    private static final int MOST_LOOKUPS = 32;

    private final RowReader reader;
    private final Table table;
    private final ListMultimap<Map<String, String>, Row> found = ArrayListMultimap.create();

    public NamedRows(RowReader reader, Table table, Collection<Map<String, String>> names) {
        this.reader = reader;
        this.table = table;
        List<Column> key = table.key();
        ListMultimap<String, Map<String, String>> byId = ArrayListMultimap.create();
        Set<Map<String, String>> byCells = new LinkedHashSet<>();
        for (Map<String, String> name : new LinkedHashSet<>(names)) {
            String id = key.isEmpty() ? null : RowIds.ofKey(key, name);
            if (id != null) {
                byId.put(id, name);
            } else if (!columnsOf(name).isEmpty()) {
                byCells.add(name);
            }
        }
        for (List<String> ids : Iterables.partition(byId.keySet(), READ_AT_ONCE)) {
            reader.get(table, ids).forEach(row -> byId.get(row.id()).forEach(name -> add(name, row)));
        }
        if (byCells.size() <= MOST_LOOKUPS) {
            byCells.removeIf(this::lookUp);
        }
        if (!byCells.isEmpty()) {
            try (Stream<Row> rows = reader.scan(table, null)) {
                pick(byCells, rows);
            }
        }
    }

    /** The rows that these decisions name. */
    public static NamedRows of(RowReader reader, Table table, Collection<StoredDecision> decisions) {
        return new NamedRows(
                reader,
                table,
                decisions.stream()
                        .flatMap(decision ->
                                Stream.concat(Stream.of(decision.row()), Stream.ofNullable(decision.other())))
                        .toList());
    }

    /** In id order, and empty if the row is gone. */
    public List<Row> get(Map<String, String> name) {
        return found.containsKey(name) ? found.get(name) : List.of();
    }

    static Map<String, String> nameOf(Table table, Row row) {
        Map<String, String> name = new TreeMap<>();
        for (Column column : table.key().isEmpty() ? table.columns() : table.key()) {
            name.put(column.storage(), identity(column, row.cells().get(column.storage())));
        }
        return name;
    }

    /** Empty for a blank, and for text that doesn't fit the type, which reads as blank everywhere. */
    private static String typed(Column column, @Nullable String text) {
        Object value = text == null ? null : Values.parse(column.type(), text);
        return value == null ? "" : Values.identity(value);
    }

    /** The text that equal values share, or the text itself if it doesn't fit the type. */
    static String identity(Column column, @Nullable String text) {
        String typed = column.type() == FieldType.STRING ? "" : typed(column, text);
        return typed.isEmpty() && text != null ? text : typed;
    }

    /** False if no index holds the name's cells. */
    private boolean lookUp(Map<String, String> name) {
        Map<String, String> filled = new HashMap<>(name);
        filled.values().removeIf(String::isEmpty);
        for (Index index : table.readyIndexes()) {
            IndexValue value = index.valueOf(new Row("", filled, ""));
            if (value != null && index.columns().stream().map(Column::storage).allMatch(filled::containsKey)) {
                try (Stream<Row> rows = reader.lookup(table, value, null)) {
                    pick(Set.of(name), rows);
                }
                return true;
            }
        }
        return false;
    }

    private void pick(Set<Map<String, String>> names, Stream<Row> rows) {
        Map<List<Column>, ListMultimap<List<String>, Map<String, String>>> wanted = new HashMap<>();
        for (Map<String, String> name : names) {
            List<Column> columns = columnsOf(name);
            wanted.computeIfAbsent(columns, unseen -> ArrayListMultimap.create())
                    .put(cells(columns, name), name);
        }
        rows.forEachOrdered(row -> wanted.forEach(
                (columns, byCells) -> byCells.get(cells(columns, row.cells())).forEach(name -> add(name, row))));
    }

    private void add(Map<String, String> name, Row row) {
        MemoryBudget.current().reserve(Footprint.of(row));
        found.put(name, row);
    }

    private List<Column> columnsOf(Map<String, String> name) {
        return table.columns().stream()
                .filter(column -> name.containsKey(column.storage()))
                .toList();
    }

    private static List<String> cells(List<Column> columns, Map<String, String> cells) {
        return columns.stream()
                .map(column -> typed(column, cells.get(column.storage())))
                .toList();
    }
}
