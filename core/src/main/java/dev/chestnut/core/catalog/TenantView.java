package dev.chestnut.core.catalog;

import static java.util.Objects.requireNonNull;

import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.CollectionInfo;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.Schema;
import dev.chestnut.core.catalog.TableRecord.BackfillRecord;
import dev.chestnut.core.catalog.TableRecord.GenerationRecord;
import dev.chestnut.core.schema.Suggestions;
import dev.chestnut.core.spi.Catalog;
import dev.chestnut.core.table.Table;
import dev.chestnut.core.table.TableId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** One version of a tenant's catalog entry. It never changes, and is shared by all who read that version. */
public final class TenantView {
    private static final TableRecord NO_TABLE = new TableRecord();

    private final String tenant;
    private final Catalog.Entry entry;
    private final TenantRecord record;
    private final List<String> schemaNames;
    private final Map<String, Layout> layouts = new ConcurrentHashMap<>();

    /**
     * How far a backfill has come.
     *
     * @param number changes when the backfill starts again from the first row
     */
    public record Backfill(int number, @Nullable String afterId, long rowsDone) {}

    TenantView(String tenant, Catalog.Entry entry, TenantRecord record) {
        this.tenant = tenant;
        this.entry = entry;
        this.record = record;
        this.schemaNames =
                record.schemas.keySet().stream().filter(this::defines).toList();
    }

    Catalog.Entry entry() {
        return entry;
    }

    public long version() {
        return entry.version();
    }

    public List<String> schemaNames() {
        return schemaNames;
    }

    public boolean defines(String schema) {
        SchemaRecord stored = record.schemas.get(schema);
        return stored != null && !stored.hidden;
    }

    /** Whether the schema is defined, or was and may still have rows. */
    public boolean remembers(String schema) {
        return record.schemas.containsKey(schema);
    }

    public Schema schema(String name) {
        requireSchema(name);
        return layout(name).schema();
    }

    public String definition(String name) {
        requireSchema(name);
        return requireNonNull(record.schemas.get(name)).definition;
    }

    public void requireSchema(String name) {
        if (!defines(name)) {
            List<String> known = schemaNames();
            String advice = known.isEmpty() ? "Load a file, or put a schema, first." : Suggestions.offer(name, known);
            throw new ChestnutException(ErrorCode.NOT_FOUND, "There is no schema \"%s\". %s".formatted(name, advice));
        }
    }

    public List<CollectionInfo> collections() {
        return record.collections.entrySet().stream()
                .map(each -> new CollectionInfo(
                        each.getKey(), each.getValue().name, each.getValue().description, each.getValue().tags))
                .toList();
    }

    public boolean hasCollection(String id) {
        return record.collections.containsKey(id);
    }

    public void requireCollection(String id) {
        if (!hasCollection(id)) {
            throw new ChestnutException(
                    ErrorCode.NOT_FOUND,
                    "There is no collection \"%s\". %s"
                            .formatted(id, Suggestions.offer(id, record.collections.keySet())));
        }
    }

    /** The current generation of a defined schema's table. If the collection has none, one that reads as empty. */
    public Table table(String collection, String schema) {
        requireSchema(schema);
        return current(collection, schema);
    }

    /** Every table that exists, by collection and schema, those of schemas that are not defined included. */
    public List<Table> storedTables() {
        List<Table> tables = new ArrayList<>();
        record.collections.forEach(
                (id, collection) -> collection.tables.keySet().forEach(schema -> tables.add(current(id, schema))));
        return tables;
    }

    /** A table's current generation, then the one that a replacement is filling. None if the table was deleted. */
    public List<Table> generations(TableId id) {
        TableRecord table = record.table(id);
        if (table == null) {
            return List.of();
        }
        Table current = current(id.collection(), id.schema());
        if (table.next == null) {
            return List.of(current);
        }
        Layout next = table.nextSchema == null ? layout(id.schema()) : table.nextSchema.layout(id.schema());
        return List.of(current, next.table(id, table, table.next, version()));
    }

    public Optional<Table> current(TableId id) {
        return generations(id).stream().findFirst();
    }

    public Optional<Table> generation(TableId id, int number) {
        return generations(id).stream()
                .filter(table -> table.generation() == number)
                .findFirst();
    }

    public Optional<Backfill> backfill(Table table) {
        TableRecord stored = record.table(table.id());
        GenerationRecord generation = stored == null ? null : stored.generation(table.generation());
        BackfillRecord backfill = generation == null ? null : generation.backfill;
        return backfill == null
                ? Optional.empty()
                : Optional.of(new Backfill(backfill.number, backfill.afterId, backfill.rowsDone));
    }

    public boolean sweepPending(TableId id) {
        TableRecord table = record.table(id);
        return table != null && table.sweepOwed;
    }

    /** Whether a sweep is pending that has yet to begin, and so will see what is written now. */
    public boolean sweepAhead(TableId id) {
        TableRecord table = record.table(id);
        return table != null && table.sweepOwed && table.sweepTicket == null;
    }

    public List<Garbage> garbage() {
        return List.copyOf(record.garbage);
    }

    /** Also of a schema whose definition was removed, which a replacement brings back only at its end. */
    Table current(String collection, String schema) {
        TableRecord table = Objects.requireNonNullElse(record.table(collection, schema), NO_TABLE);
        return layout(schema)
                .table(new TableId(tenant, collection, schema, table.uid), table, table.current, version());
    }

    private Layout layout(String schema) {
        return layouts.computeIfAbsent(
                schema, name -> requireNonNull(record.schemas.get(name)).layout(name));
    }
}
