package dev.chestnut.core.catalog;

import static java.util.Objects.requireNonNull;

import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.Schema;
import dev.chestnut.api.Scope;
import dev.chestnut.core.catalog.TableRecord.GenerationRecord;
import dev.chestnut.core.schema.SchemaWriter;
import dev.chestnut.core.spi.RowStore;
import dev.chestnut.core.table.Index;
import dev.chestnut.core.table.Table;
import dev.chestnut.core.table.TableId;
import java.security.SecureRandom;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Creates tables, swaps their generations, and records the progress of their pending work. */
public final class TableEdits {
    private final Tenants tenants;
    private final RowStore rows;

    /**
     * A schema that a load wants stored.
     *
     * @param base the stored definition that it was derived from, or null if there was none
     */
    public record Proposal(Schema schema, @Nullable String base) {}

    public TableEdits(Tenants tenants, RowStore rows) {
        this.tenants = tenants;
        this.rows = rows;
    }

    /** Throws if the proposal can't be taken. Returns which values of other collections it would make unreadable. */
    public List<String> check(Scope scope, Proposal proposal, boolean replace) {
        TenantRecord draft = tenants.draft(scope.tenant());
        SchemaChange change =
                new SchemaChange(rows, scope.tenant(), draft, proposal.schema().name(), derive(draft, proposal));
        change.check(replace ? scope.collection() : null);
        return change.misfits(scope.collection());
    }

    /**
     * Makes a table ready to take rows, with its collection, and returns its current generation.
     *
     * @param model what a new table embeds with, or null for no vectors
     */
    public Table open(Scope scope, String schema, @Nullable Proposal proposal, @Nullable String model) {
        return tenants.update(scope.tenant(), tenant -> {
                    if (proposal != null) {
                        new SchemaChange(rows, scope.tenant(), tenant, schema, derive(tenant, proposal)).apply(null);
                    }
                    if (!tenant.schemas.containsKey(schema)) {
                        throw conflict("The schema \"%s\" was deleted in the meantime, so nothing was stored.", schema);
                    }
                    tenant.collection(scope.collection()).tables.computeIfAbsent(schema, absent -> newTable(model));
                })
                .current(scope.collection(), schema);
    }

    /** Starts the generation that will replace a table's rows, in place of any that was being filled. */
    public Table beginReplacement(TableId id, @Nullable Proposal proposal) {
        return tenants.update(id.tenant(), tenant -> {
                    TableRecord table = require(tenant, id);
                    abandon(tenant, table, id);
                    table.next = new GenerationRecord();
                    table.next.number = ++table.counter;
                    if (proposal != null) {
                        SchemaRecord current = requireNonNull(tenant.schemas.get(id.schema()));
                        SchemaRecord next = derive(tenant, proposal);
                        new SchemaChange(rows, id.tenant(), tenant, id.schema(), next).check(id.collection());
                        // The names are spent even if the replacement fails.
                        current.usedFieldNames.addAll(next.usedFieldNames);
                        current.usedIndexNames.addAll(next.usedIndexNames);
                        table.nextSchema = next;
                        table.nextSchemaBase = current.state();
                    }
                })
                .generations(id)
                .getLast();
    }

    /**
     * Swaps in a filled generation, together with the schema that it brings.
     *
     * @param shared whether that schema was planned with other collections' rows in mind. If not, it may drop fields
     */
    public void commitReplacement(TableId id, int generation, boolean shared) {
        tenants.update(id.tenant(), tenant -> {
            TableRecord table = require(tenant, id);
            GenerationRecord next = table.next;
            if (next == null || next.number != generation) {
                throw conflict(
                        "This load lost its lock on \"%s\", which another call then changed. Nothing was stored: load again.",
                        id.schema());
            }
            SchemaRecord schema = table.nextSchema;
            if (schema != null) {
                SchemaRecord current = requireNonNull(tenant.schemas.get(id.schema()));
                if (!current.state().equals(table.nextSchemaBase)) {
                    throw schemaChanged(id.schema());
                }
                if (!shared && tenant.tablesOf(id.tenant(), id.schema()).size() > 1) {
                    throw conflict(
                            "This load would change the schema \"%s\", which another collection began to use in the meantime. Nothing was stored: load again.",
                            id.schema());
                }
                schema.usedFieldNames.addAll(current.usedFieldNames);
                schema.usedIndexNames.addAll(current.usedIndexNames);
                new SchemaChange(rows, id.tenant(), tenant, id.schema(), schema).apply(id.collection());
            }
            table.next = table.current;
            table.current = next;
            abandon(tenant, table, id);
        });
    }

    /** Gives up a generation that was being filled. */
    public void abandonReplacement(TableId id, int generation) {
        tenants.update(id, (tenant, table) -> {
            if (table.next != null && table.next.number == generation) {
                abandon(tenant, table, id);
            }
        });
    }

    /** Records that a backfill has passed a row, unless it has started again since. */
    public void advanceBackfill(Table table, TenantView.Backfill from, String lastId, int count) {
        updateBackfill(table, from, generation -> {
            TableRecord.BackfillRecord backfill = requireNonNull(generation.backfill);
            backfill.afterId = lastId;
            backfill.rowsDone += count;
        });
    }

    public void finishBackfill(Table table, TenantView.Backfill from) {
        updateBackfill(table, from, generation -> generation.backfill = null);
    }

    /**
     * Schedules a pass over all of a table's rows, which fills these indexes again and sends every value on.
     *
     * @param spelling whether search can't rely on the spelling index until then
     */
    public void scheduleRebuild(Table table, List<Index> indexes, boolean spelling) {
        tenants.update(
                table.id(),
                (tenant, record) -> record.generations().forEach(generation -> {
                    TableRecord.BackfillRecord backfill = record.restartBackfill(generation);
                    if (generation.number == table.generation()) {
                        indexes.forEach(index -> backfill.unfilled.add(index.storage()));
                        table.fuzzyIndexes().stream()
                                .filter(index -> spelling)
                                .forEach(index -> backfill.unspelled.add(index.storage()));
                    }
                }));
    }

    public void scheduleSweep(TableId id) {
        tenants.update(id, (tenant, table) -> table.scheduleSweep());
    }

    /** Begins a sweep of every value, and returns the ticket for {@link #finishSweep}. It stays pending until then. */
    public long beginSweep(TableId id) {
        long ticket = ThreadLocalRandom.current().nextLong();
        tenants.update(id, (tenant, table) -> table.sweepTicket = ticket);
        return ticket;
    }

    /** Schedules a sweep before a removal that sweeps its own values. The ticket cannot finish one that was pending before. */
    public long beginRemoval(TableId id) {
        long ticket = ThreadLocalRandom.current().nextLong();
        tenants.update(id, (tenant, table) -> {
            table.sweepTicket = table.sweepOwed ? null : ticket;
            table.sweepOwed = true;
        });
        return ticket;
    }

    /** Marks the sweep as done, unless another has been scheduled since the ticket was given. */
    public void finishSweep(TableId id, long ticket) {
        tenants.update(id, (tenant, table) -> {
            if (table.sweepTicket != null && table.sweepTicket == ticket) {
                table.sweepOwed = false;
                table.sweepTicket = null;
            }
        });
    }

    private void updateBackfill(Table table, TenantView.Backfill from, Consumer<GenerationRecord> change) {
        tenants.update(table.id(), (tenant, record) -> {
            GenerationRecord generation = record.generation(table.generation());
            if (generation != null
                    && generation.backfill != null
                    && generation.backfill.number == from.number()
                    && generation.backfill.rowsDone == from.rowsDone()) {
                change.accept(generation);
            }
        });
    }

    private static void abandon(TenantRecord tenant, TableRecord table, TableId id) {
        if (table.next != null) {
            tenant.garbage.add(new Garbage.Generation(id, table.next.number));
            table.scheduleSweep();
        }
        table.next = null;
        table.nextSchema = null;
        table.nextSchemaBase = null;
    }

    private static SchemaRecord derive(TenantRecord tenant, Proposal proposal) {
        Schema schema = proposal.schema();
        SchemaRecord stored = tenant.schemas.get(schema.name());
        String current = stored == null || stored.hidden ? null : stored.definition;
        String wanted = SchemaWriter.write(schema);
        if (!Objects.equals(current, proposal.base()) && !wanted.equals(current)) {
            throw schemaChanged(schema.name());
        }
        // A load doesn't see the rows of a schema whose definition was removed, so it must not discard their values.
        return StorageNames.assign(schema.name(), stored, wanted, schema.inferred(), stored != null && stored.hidden);
    }

    private static TableRecord newTable(@Nullable String model) {
        TableRecord table = new TableRecord();
        table.uid = new SecureRandom().nextLong(1, Long.MAX_VALUE);
        table.model = model == null ? null : ModelEdits.newModel(table, model);
        return table;
    }

    private static TableRecord require(TenantRecord tenant, TableId id) {
        TableRecord table = tenant.table(id);
        if (table == null) {
            throw conflict("The table \"%s\" was deleted in the meantime, so nothing was stored.", id.schema());
        }
        return table;
    }

    private static ChestnutException schemaChanged(String schema) {
        return conflict(
                "This load would change the schema \"%s\", which another changed in the meantime. Nothing was stored: load again.",
                schema);
    }

    private static ChestnutException conflict(String message, String schema) {
        return new ChestnutException(ErrorCode.CONFLICT, message.formatted(schema));
    }
}
