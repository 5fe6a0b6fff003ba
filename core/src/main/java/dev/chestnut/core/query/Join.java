package dev.chestnut.core.query;

import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.Field;
import dev.chestnut.core.read.Footprint;
import dev.chestnut.core.read.MemoryBudget;
import dev.chestnut.core.spi.RowReader;
import dev.chestnut.core.table.Column;
import dev.chestnut.core.table.Row;
import dev.chestnut.core.table.Table;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A table, and the related tables that one read filters, sorts or groups by: a tree of left joins.
 *
 * <p>Resolving a name such as {@code origin_row.state} adds a column to the read. Its cells are then added to each row
 * as it is read, so conditions, orders and groups treat it as any other field. It has no value where the reference is
 * absent or dangling. Resolve every name before reading. For one thread.
 */
public final class Join implements Namespace {
    private static final int MAX_RELATIONS = 32;
    private static final int FIRST_BATCH = 32;
    private static final int LARGEST_BATCH = 512;

    /** Small, since a merge of index lookups holds a batch for each. */
    private static final long BATCH_BYTES = 256 << 10;

    private static final long CACHE_BYTES = 4 << 20;

    /** A field, and the table that stores it. */
    public record Origin(Table table, Column column) {}

    private final Table table;
    private final Relations relations;
    private final String labelPrefix;
    private final String storagePrefix;
    private final List<Join> tree;
    private final IdentityHashMap<Relation, Join> children = new IdentityHashMap<>();

    /** The columns that this table adds to the read, each with the attribute that it copies. */
    private final Map<Column, Attribute> added = new LinkedHashMap<>();

    /** The cells that each row lately looked up adds, by its id. There are none for a row that doesn't exist. */
    private final Map<String, Map<String, String>> cache = new HashMap<>();

    private final MemoryBudget.Reservation memory = MemoryBudget.current();
    private long cachedBytes;

    public Join(Table table, Relations relations) {
        this(table, relations, "", "", new ArrayList<>());
        tree.add(this);
    }

    private Join(Table table, Relations relations, String labelPrefix, String storagePrefix, List<Join> tree) {
        this.table = table;
        this.relations = relations;
        this.labelPrefix = labelPrefix;
        this.storagePrefix = storagePrefix;
        this.tree = tree;
    }

    public Table table() {
        return table;
    }

    /** The attribute at a path: any relations, then a field, then perhaps a part of its date, with dots between. */
    public Attribute resolve(String path) {
        FieldNames names = FieldNames.of(table);
        int first = path.indexOf('.');
        if (first < 0 || names.has(path)) {
            return attribute(path);
        }
        String head = path.substring(0, first);
        Join related = nested(head);
        if (related != null) {
            return related.resolve(path.substring(first + 1));
        }
        int last = path.lastIndexOf('.');
        String field = path.substring(0, last);
        if (names.has(field) && attribute(field) instanceof Attribute.Stored(Column column) && DatePart.fits(column)) {
            return DatePart.of(column, path.substring(last + 1));
        }
        for (Relation relation : relations.from(table).values()) {
            if (head.equals(relation.column().name())
                    || head.equals(relation.to().name())) {
                throw new ChestnutException(
                        ErrorCode.INVALID_REQUEST,
                        "\"%s\" has no field %s. Did you mean %s?"
                                .formatted(
                                        table.name(),
                                        Quoted.of(path),
                                        Quoted.of(relation.forward() + path.substring(first))));
            }
        }
        return attribute(path);
    }

    @Override
    public Attribute attribute(String name) {
        Attribute own = FieldNames.resolve(table, name);
        if (labelPrefix.isEmpty()) {
            return own;
        }
        String storage = own instanceof Attribute.Stored(Column stored) ? stored.storage() : "\1" + own.label();
        Column column = new Column(Field.of(labelPrefix + own.label(), own.type()), storagePrefix + storage);
        added.put(column, own);
        return new Attribute.Stored(column);
    }

    @Override
    public @Nullable Join nested(String name) {
        Relation relation = FieldNames.of(table).inFilters().containsKey(name)
                ? null
                : relations.from(table).get(name);
        return relation == null ? null : children.computeIfAbsent(relation, this::child);
    }

    private Join child(Relation relation) {
        if (tree.size() > MAX_RELATIONS) {
            throw new ChestnutException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "A filter, its order and its groups may follow at most " + MAX_RELATIONS + " relations.");
        }
        tree.add(new Join(
                relation.to(),
                relations,
                labelPrefix + relation.forward() + ".",
                storagePrefix + relation.column().storage() + "\0",
                tree));
        return tree.getLast();
    }

    /** Where a column of this read is stored. A related row's id and source are stored in no column. */
    public Optional<Origin> origin(Column column) {
        for (Join join : tree) {
            Attribute own = join.added.get(column);
            if (own != null) {
                return own instanceof Attribute.Stored(Column stored)
                        ? Optional.of(new Origin(join.table, stored))
                        : Optional.empty();
            }
        }
        return Optional.of(new Origin(table, column));
    }

    /** The related tables that are read. */
    List<Table> related() {
        return tree.stream().skip(1).map(Join::table).toList();
    }

    /** Takes over rows of the table, and adds their related cells a batch at a time. */
    RowIterator widen(RowIterator rows, RowReader store, Trace trace) {
        if (children.isEmpty()) {
            return rows;
        }
        return new RowIterator() {
            private RowIterator widened = RowIterator.of(List.of());
            private int batchRows = FIRST_BATCH;
            private boolean ended;

            @Override
            public @Nullable Row next() {
                Row row = widened.next();
                if (row != null || ended) {
                    return row;
                }
                List<Row> batch = new ArrayList<>();
                for (long bytes = 0; !ended && batch.size() < batchRows && bytes < BATCH_BYTES; ) {
                    row = rows.next();
                    ended = row == null;
                    if (row != null) {
                        batch.add(row);
                        bytes += Footprint.of(row);
                    }
                }
                batchRows = Math.min(2 * batchRows, LARGEST_BATCH);
                lookUp(batch, store, trace);
                batch.replaceAll(own -> new Row(own.id(), withRelated(own, new HashMap<>(own.cells())), own.source()));
                widened = RowIterator.of(batch);
                return widened.next();
            }

            @Override
            public void close() {
                rows.close();
            }
        };
    }

    /** Puts the rows that these rows reference into the caches. */
    private void lookUp(List<Row> rows, RowReader store, Trace trace) {
        children.forEach((relation, child) -> {
            if (child.cachedBytes > CACHE_BYTES) {
                child.cache.clear();
                memory.release(child.cachedBytes);
                child.cachedBytes = 0;
            }
            List<String> missing = new ArrayList<>();
            for (Row row : rows) {
                String id = Relation.targetId(relation.column(), row);
                if (id != null && !child.cache.containsKey(id)) {
                    child.keep(id, Map.of());
                    missing.add(id);
                }
            }
            relation.read(store, missing, trace, batch -> {
                child.lookUp(batch, store, trace);
                batch.forEach(row -> child.keep(row.id(), child.withRelated(row, child.addedCells(row))));
            });
        });
    }

    private void keep(String id, Map<String, String> cells) {
        long bytes = Footprint.of(id) + Footprint.of(cells);
        memory.reserve(bytes);
        cachedBytes += bytes;
        cache.put(id, cells);
    }

    private Map<String, String> addedCells(Row row) {
        Map<String, String> cells = new HashMap<>();
        added.forEach((column, own) -> {
            Object text =
                    own instanceof Attribute.Stored(Column stored) ? row.cells().get(stored.storage()) : own.value(row);
            if (text != null) {
                cells.put(column.storage(), (String) text);
            }
        });
        return cells;
    }

    private Map<String, String> withRelated(Row row, Map<String, String> cells) {
        children.forEach((relation, child) ->
                cells.putAll(child.cache.getOrDefault(Relation.targetId(relation.column(), row), Map.of())));
        return cells;
    }
}
