package dev.chestnut.core.write;

import dev.chestnut.api.Rejections;
import dev.chestnut.api.Scope;
import dev.chestnut.api.WriteRequest;
import dev.chestnut.core.catalog.LoadOrder;
import dev.chestnut.core.catalog.StoredRejections;
import dev.chestnut.core.catalog.TableEdits;
import dev.chestnut.core.catalog.Tenants;
import dev.chestnut.core.schema.Json;
import dev.chestnut.core.spi.Ports;
import dev.chestnut.core.spi.RowBatch;
import dev.chestnut.core.table.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Turns rows that reach a pipeline from another program into batches. Those that don't fit join the rejected rows. */
public final class ImportedRows {
    private final Ports ports;
    private final Tenants tenants;
    private final TableEdits edits;
    private final TableLocks locks;
    private final @Nullable String newTableModel;

    public ImportedRows(Ports ports, Tenants tenants, @Nullable String newTableModel) {
        this.ports = ports;
        this.tenants = tenants;
        this.edits = new TableEdits(tenants, ports.rows());
        this.locks = new TableLocks(ports, tenants);
        this.newTableModel = newTableModel;
    }

    /**
     * Takes the rows of one message. While its table is being replaced, this throws {@code UNAVAILABLE}, so that the
     * message is delivered again and its rows join the new ones.
     *
     * @param version the same each time that the message is taken
     */
    public void take(
            Scope scope, String schema, List<Map<String, Object>> rows, long version, Consumer<RowBatch> store) {
        if (locks.isLocked(scope, schema)) {
            throw TableLocks.importMustWait(schema);
        }
        Table named = tenants.view(scope.tenant()).table(scope.collection(), schema);
        RequestRows checked = RequestRows.check(named, WriteRequest.of(schema, rows, "", true, false), ports.rows());
        if (checked.accepted() > 0) {
            Table table = named.id().exists() ? named : edits.open(scope, schema, null, newTableModel);
            List<RowBatch> batches = new ArrayList<>();
            AtomicLong next = new AtomicLong(version);
            Batcher batcher = new Batcher(
                    table,
                    named,
                    tenants,
                    ports.rows(),
                    new Batcher.Outlet(next::getAndIncrement, batches::add, () -> {}),
                    new LoadOrder(ports.catalog()),
                    locks);
            checked.sendTo(batcher, null, "");
            batcher.finish();
            batches.forEach(store);
            if (!locks.isKept(table)) {
                throw TableLocks.importMustWait(schema);
            }
            if (!table.key().isEmpty() && !table.fuzzyIndexes().isEmpty()) {
                edits.scheduleSweep(table.id());
            }
        }
        new StoredRejections(ports.catalog())
                .keep(
                        scope,
                        schema,
                        checked.rejected().stream()
                                .map(bad -> new Rejections.Entry(
                                        Json.write(rows.get((int) bad.position() - 1)), bad.reason()))
                                .toList());
    }
}
