package dev.chestnut.cluster;

import com.google.common.reflect.Reflection;
import dev.chestnut.api.Scope;
import dev.chestnut.core.spi.RowStore;
import dev.chestnut.core.spi.SupportsSizeHints;
import dev.chestnut.core.table.Table;
import dev.chestnut.core.table.TableId;
import java.lang.reflect.InvocationTargetException;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Supplier;

/** Shows a row store as empty by giving each table a name of its own, which is far quicker than truncating. */
final class RenamedTables {
    private final long salt = ThreadLocalRandom.current().nextLong(1, Long.MAX_VALUE / 2);
    private final Supplier<RowStore> store;
    private final long expectedRows;

    /** Each table is laid out as if a load of {@code expectedRows} had begun it. */
    RenamedTables(Supplier<RowStore> store, long expectedRows) {
        this.store = store;
        this.expectedRows = expectedRows;
    }

    RowStore rows() {
        return Reflection.newProxy(RowStore.class, (proxy, method, arguments) -> {
            if (arguments != null) {
                arguments[0] = arguments[0] instanceof Table table ? renamed(table) : renamed((TableId) arguments[0]);
            }
            if (method.getName().equals("put")) {
                ((SupportsSizeHints) store.get()).expect((Table) arguments[0], expectedRows);
            }
            try {
                return method.invoke(store.get(), arguments);
            } catch (InvocationTargetException e) {
                throw e.getCause();
            }
        });
    }

    private TableId renamed(TableId id) {
        return new TableId(Scope.DEFAULT_NAME, id.collection() + salt, id.schema(), id.uid() + salt);
    }

    private Table renamed(Table table) {
        return new Table(
                renamed(table.id()),
                table.generation(),
                table.catalogVersion(),
                table.schema(),
                table.columns(),
                table.indexes(),
                table.unfilled(),
                table.unspelled(),
                null,
                null);
    }
}
