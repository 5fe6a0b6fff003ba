package dev.chestnut.core.catalog;

import static java.util.Objects.requireNonNull;

import dev.chestnut.core.table.TableId;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** All that one tenant has. Jackson builds a map by its declared type, so those that are listed say SortedMap. */
final class TenantRecord {
    final SortedMap<String, SchemaRecord> schemas = new TreeMap<>();
    final SortedMap<String, CollectionRecord> collections = new TreeMap<>();

    /** What nothing refers to any more, listed until the stores have dropped it. */
    final List<Garbage> garbage = new ArrayList<>();

    static final class CollectionRecord {
        String name = "";
        String description = "";
        List<String> tags = List.of();
        final SortedMap<String, TableRecord> tables = new TreeMap<>();
    }

    /** The collection with this id, made if need be. */
    CollectionRecord collection(String id) {
        return collections.computeIfAbsent(id, absent -> {
            CollectionRecord made = new CollectionRecord();
            made.name = id;
            return made;
        });
    }

    @Nullable
    TableRecord table(String collection, String schema) {
        CollectionRecord holder = collections.get(collection);
        return holder == null ? null : holder.tables.get(schema);
    }

    /** Null if that very table is gone, even if another now has its name. */
    @Nullable
    TableRecord table(TableId id) {
        TableRecord table = table(id.collection(), id.schema());
        return table != null && table.uid == id.uid() ? table : null;
    }

    /** A schema's table in each collection that has one. */
    Map<TableId, TableRecord> tablesOf(String tenant, String schema) {
        Map<TableId, TableRecord> tables = new LinkedHashMap<>();
        collections.forEach((id, collection) -> {
            TableRecord table = collection.tables.get(schema);
            if (table != null) {
                tables.put(new TableId(tenant, id, schema, table.uid), table);
            }
        });
        return tables;
    }

    /** Takes a table out of the catalog, and lists all that it stored as garbage. */
    void retire(TableId id) {
        TableRecord table = requireNonNull(collection(id.collection()).tables.remove(id.schema()));
        table.generations().forEach(generation -> garbage.add(new Garbage.Generation(id, generation.number)));
        table.spaces(id).forEach(space -> garbage.add(new Garbage.Vectors(space)));
        garbage.add(new Garbage.Spellings(id));
    }
}
