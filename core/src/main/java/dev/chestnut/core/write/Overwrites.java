package dev.chestnut.core.write;

import dev.chestnut.api.Option;
import dev.chestnut.core.catalog.ValueCount;
import dev.chestnut.core.read.Footprint;
import dev.chestnut.core.schema.Json;
import dev.chestnut.core.spi.RowStore;
import dev.chestnut.core.table.Column;
import dev.chestnut.core.table.Row;
import dev.chestnut.core.table.RowIds;
import dev.chestnut.core.table.Table;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Finds what a write to a table with a key overwrites without saying so: its own rows, and values that it leaves out. */
final class Overwrites {
    private static final int LOOKUP_ROWS = 256;
    private static final int FIRST_LOOKUP_ROWS = 8;
    private static final long LOOKUP_BYTES = 1 << 20;

    private final Table table;
    private final boolean update;
    private final Map<String, Given> lastById = new LinkedHashMap<>();
    private long repeats;
    private String firstRepeat = "";

    /** A row's place in its request, and the fields that it names. */
    private record Given(long position, Set<String> fields) {}

    Overwrites(Table table, boolean update) {
        this.table = table;
        this.update = update;
    }

    void add(String id, long position, Set<String> fields) {
        Given earlier = lastById.put(id, new Given(position, fields));
        if (earlier != null && repeats++ == 0) {
            firstRepeat =
                    "%s is in rows %s and %s".formatted(Json.write(RowIds.display(id)), earlier.position(), position);
        }
    }

    /** To be asked before the rows are stored. */
    List<String> warnings(RowStore store) {
        List<String> warnings = new ArrayList<>();
        if (repeats > 0) {
            warnings.add("The key %s repeats: %s. The last row with a key is %s %s row%s."
                    .formatted(
                            String.join(",", table.schema().key()),
                            firstRepeat,
                            update ? "laid over the earlier" : "kept, which drops",
                            repeats,
                            repeats == 1 ? "" : "s"));
        }
        List<ValueCount> erased = update ? List.of() : erased(store);
        if (!erased.isEmpty()) {
            warnings.add("A write replaces whole rows, so leaving out fields erased " + ValueCount.describe(erased)
                    + ". " + Option.UPDATE + " keeps such values, and a null clears one without this warning.");
        }
        return warnings;
    }

    private List<ValueCount> erased(RowStore store) {
        List<String> names = table.columns().stream().map(Column::name).toList();
        List<String> partial = lastById.entrySet().stream()
                .filter(row -> !row.getValue().fields().containsAll(names))
                .map(Map.Entry::getKey)
                .toList();
        if (partial.isEmpty() || !table.id().exists()) {
            return List.of();
        }
        Map<String, ValueCount> counts = new HashMap<>();
        // Stored rows may be far wider than those that replace them, so the widest so far sets the size of a lookup.
        long widest = LOOKUP_BYTES / FIRST_LOOKUP_ROWS;
        for (int from = 0, to; from < partial.size(); from = to) {
            to = Math.min(partial.size(), from + Math.clamp(LOOKUP_BYTES / widest, 1, LOOKUP_ROWS));
            widest = from == 0 ? 1 : widest;
            for (Row row : store.get(table, partial.subList(from, to))) {
                widest = Math.max(widest, Footprint.of(row));
                Given given = lastById.get(row.id());
                for (Column column : table.columns()) {
                    if (given != null && !given.fields().contains(column.name())) {
                        counts.computeIfAbsent(column.name(), name -> new ValueCount(column, text -> true))
                                .add(table, row);
                    }
                }
            }
        }
        return names.stream()
                .flatMap(name -> Stream.ofNullable(counts.get(name)))
                .filter(ValueCount::any)
                .toList();
    }
}
