package dev.chestnut.core.write;

import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.Scope;
import dev.chestnut.core.catalog.Tenants;
import dev.chestnut.core.spi.Locks;
import dev.chestnut.core.spi.Ports;
import dev.chestnut.core.spi.RowStore;
import dev.chestnut.core.table.Table;
import dev.chestnut.core.table.TableId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Deletes whole tables, if they hold no more rows than the caller agreed to lose. */
public final class TableDeletion {
    private final RowStore rows;
    private final Tenants tenants;
    private final TableLocks locks;

    /** The change to the catalog that deletes the tables. */
    @FunctionalInterface
    public interface Edit {
        /** Calls {@code check} for each table that it is about to delete, within the same change. */
        void apply(Consumer<TableId> check);
    }

    public TableDeletion(Ports ports, Tenants tenants) {
        this.rows = ports.rows();
        this.tenants = tenants;
        this.locks = new TableLocks(ports, tenants);
    }

    /** Returns how many rows the chosen tables held. */
    public long run(String tenant, Predicate<TableId> chosen, long maxRows, Edit edit) {
        RowDeletion.checkLimit(maxRows);
        if (maxRows == Long.MAX_VALUE) {
            long count = count(tables(tenant, chosen));
            edit.apply(table -> {});
            return count;
        }
        Map<TableId, Locks.Lock> held = new HashMap<>();
        try {
            for (Table table : tables(tenant, chosen)) {
                held.put(table.id(), locks.lock(new Scope(tenant, table.id().collection()), table.name()));
            }
            long count = count(tables(tenant, chosen));
            if (count > maxRows) {
                throw RowDeletion.tooMany(count, maxRows);
            }
            edit.apply(table -> {
                Locks.Lock lock = held.get(table);
                if (lock == null) {
                    throw new ChestnutException(
                            ErrorCode.CONFLICT,
                            "Nothing was deleted, because the table \"%s\" in collection \"%s\" was made in the meantime."
                                    .formatted(table.schema(), table.collection()));
                }
                TableLocks.requireHeld(lock, table.schema());
            });
            return count;
        } finally {
            held.values().forEach(Locks.Lock::close);
        }
    }

    private List<Table> tables(String tenant, Predicate<TableId> chosen) {
        return tenants.view(tenant).storedTables().stream()
                .filter(table -> chosen.test(table.id()))
                .toList();
    }

    private long count(List<Table> tables) {
        return tables.stream().mapToLong(rows::count).sum();
    }
}
