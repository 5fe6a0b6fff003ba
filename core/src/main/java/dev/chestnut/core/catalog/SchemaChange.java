package dev.chestnut.core.catalog;

import com.google.common.collect.Sets;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.FieldType;
import dev.chestnut.api.Option;
import dev.chestnut.core.catalog.TableRecord.BackfillRecord;
import dev.chestnut.core.catalog.TableRecord.GenerationRecord;
import dev.chestnut.core.schema.Values;
import dev.chestnut.core.spi.RowStore;
import dev.chestnut.core.spi.SupportsSharedWrites;
import dev.chestnut.core.table.Column;
import dev.chestnut.core.table.Index;
import dev.chestnut.core.table.Row;
import dev.chestnut.core.table.RowIds;
import dev.chestnut.core.table.Table;
import dev.chestnut.core.table.TableId;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What one new version of a schema means for the tables that hold its rows. */
final class SchemaChange {
    private final RowStore rows;
    private final TenantRecord tenant;
    private final String name;
    private final SchemaRecord after;
    private final Map<TableId, TableRecord> tables;

    SchemaChange(RowStore rows, String tenantName, TenantRecord tenant, String name, SchemaRecord after) {
        this.rows = rows;
        this.tenant = tenant;
        this.name = name;
        this.after = after;
        this.tables = tenant.tablesOf(tenantName, name);
    }

    /**
     * Refuses a change that would leave stored rows under the wrong ids.
     *
     * @param replaced the collection whose rows are being swapped for new ones, if any
     */
    void check(@Nullable String replaced) {
        forEachGeneration(replaced, (record, generation, from, to) -> checkKey(from, to));
    }

    /** Makes the change, and records the backfills and the garbage that follow from it. */
    void apply(@Nullable String replaced) {
        check(replaced);
        forEachGeneration(replaced, this::reindex);
        tenant.schemas.put(name, after);
    }

    /** Counts, in every collection, the stored values of the fields that the new version lacks. */
    List<ValueCount> discarded() {
        Set<String> kept = Set.copyOf(after.fields.values());
        return count(
                formerColumns()
                        .filter(column -> !kept.contains(column.storage()))
                        .map(column -> new ValueCount(column, text -> true)),
                null);
    }

    /** Says of each retyped field which stored values don't fit it, in every collection but the one skipped. */
    List<String> misfits(@Nullable String skipped) {
        Map<String, FieldType> formerTypes = formerColumns().collect(Collectors.toMap(Column::storage, Column::type));
        Stream<ValueCount> retyped = after.layout(name).columns().stream()
                .filter(column -> column.type() != FieldType.STRING
                        && column.type() != formerTypes.getOrDefault(column.storage(), column.type()))
                .map(column -> new ValueCount(column, text -> Values.parse(column.type(), text) == null));
        return count(retyped, skipped).stream()
                .map(misfits -> "As %s, %s will read as null until the type is changed back."
                        .formatted(misfits.column().type().id(), misfits.describe()))
                .toList();
    }

    private Stream<Column> formerColumns() {
        SchemaRecord before = tenant.schemas.get(name);
        return before == null ? Stream.empty() : before.layout(name).columns().stream();
    }

    private List<ValueCount> count(Stream<ValueCount> wanted, @Nullable String skipped) {
        List<ValueCount> counts = wanted.toList();
        forEachGeneration(skipped, (record, generation, from, to) -> {
            if (!counts.isEmpty() && generation.number == record.current.number) {
                try (Stream<Row> stored = rows.scan(from, null)) {
                    stored.forEach(row -> counts.forEach(count -> count.add(from, row)));
                }
            }
        });
        return counts.stream().filter(ValueCount::any).toList();
    }

    @FunctionalInterface
    private interface Step {
        void take(TableRecord record, GenerationRecord generation, Table from, Table to);
    }

    private void forEachGeneration(@Nullable String replaced, Step step) {
        SchemaRecord before = tenant.schemas.get(name);
        if (before == null) {
            return;
        }
        Layout from = before.layout(name);
        Layout to = after.layout(name);
        tables.forEach((id, record) -> {
            if (id.collection().equals(replaced)) {
                return;
            }
            // A replacement that brings its own schema doesn't follow this one.
            for (GenerationRecord generation :
                    record.nextSchema == null ? record.generations() : List.of(record.current)) {
                step.take(
                        record, generation, from.table(id, record, generation, 0), to.table(id, record, generation, 0));
            }
        });
    }

    private void checkKey(Table from, Table to) {
        if (!keyOf(from, Column::storage).equals(keyOf(to, Column::storage))) {
            if (hasRows(from)) {
                throw new ChestnutException(
                        ErrorCode.CONFLICT,
                        ("Cannot change the key of \"%s\" while the collection \"%s\" holds rows under the old one. "
                                        + "Load them again with %s and %s, or delete them first.")
                                .formatted(name, from.id().collection(), Option.REPLACE, Option.KEY));
            }
        } else if (!keyOf(from, Column::type).equals(keyOf(to, Column::type))) {
            checkIdsHold(to);
        }
    }

    private void checkIdsHold(Table retyped) {
        List<Column> key = retyped.key();
        try (Stream<Row> stored = rows.scan(retyped, null)) {
            stored.filter(row -> !row.id().equals(RowIds.ofKey(key, row.cells())))
                    .findFirst()
                    .ifPresent(row -> {
                        throw new ChestnutException(
                                ErrorCode.CONFLICT,
                                "Cannot retype the key of \"%s\": \"%s\" in the collection \"%s\" would not be the same key as %s. Load the rows again with %s, or delete them first."
                                        .formatted(
                                                name,
                                                RowIds.display(row.id()),
                                                retyped.id().collection(),
                                                String.join(
                                                        ", ",
                                                        keyOf(
                                                                retyped,
                                                                column -> column.type()
                                                                        .id())),
                                                Option.REPLACE));
                    });
        }
    }

    private void reindex(TableRecord record, GenerationRecord generation, Table from, Table to) {
        Set<String> exact = storageOf(to.indexes());
        Set<String> fuzzy = storageOf(to.fuzzyIndexes());
        Sets.difference(storageOf(from.indexes()), exact)
                .forEach(index -> tenant.garbage.add(new Garbage.ExactIndex(from.id(), generation.number, index)));
        if (!fuzzy.containsAll(storageOf(from.fuzzyIndexes()))) {
            record.scheduleSweep();
        }
        if (generation.backfill != null) {
            generation.backfill.unfilled.retainAll(exact);
            generation.backfill.unspelled.retainAll(fuzzy);
        }

        Set<String> unfilled = Sets.difference(exact, storageOf(from.indexes()));
        Set<String> unspelled = Sets.difference(fuzzy, storageOf(from.fuzzyIndexes()));
        if (!(unfilled.isEmpty() && unspelled.isEmpty()) && (rows instanceof SupportsSharedWrites || hasRows(from))) {
            BackfillRecord backfill = record.restartBackfill(generation);
            backfill.unfilled.addAll(unfilled);
            backfill.unspelled.addAll(unspelled);
        }
    }

    private boolean hasRows(Table table) {
        try (Stream<Row> stored = rows.scan(table, null)) {
            return stored.findFirst().isPresent();
        }
    }

    private static <T> List<T> keyOf(Table table, Function<Column, T> part) {
        return table.key().stream().map(part).toList();
    }

    private static Set<String> storageOf(List<Index> indexes) {
        return indexes.stream().map(Index::storage).collect(Collectors.toCollection(LinkedHashSet::new));
    }
}
