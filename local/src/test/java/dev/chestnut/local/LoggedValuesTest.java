package dev.chestnut.local;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chestnut.api.SchemaRequest;
import dev.chestnut.api.Scope;
import dev.chestnut.core.catalog.SchemaEdits;
import dev.chestnut.core.catalog.TableEdits;
import dev.chestnut.core.catalog.Tenants;
import dev.chestnut.core.spi.Pipeline.Stage;
import dev.chestnut.core.table.IndexValue;
import dev.chestnut.core.table.Row;
import dev.chestnut.core.table.Table;
import dev.chestnut.local.rocks.Database;
import dev.chestnut.local.rocks.RocksCatalog;
import dev.chestnut.local.rocks.RocksRowStore;
import dev.chestnut.local.rocks.ValueLog;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LoggedValuesTest {
    private static final int WRITTEN = 450_000;

    @TempDir
    Path folder;

    @Test
    void manyLaterWrites_areAllPending_andHideNoOtherValue() {
        try (Database database = Database.openToWrite(folder)) {
            ValueLog log = new ValueLog(database);
            RocksRowStore rows = new RocksRowStore(database, log);
            Tenants tenants = new Tenants(new RocksCatalog(database));
            new SchemaEdits(tenants, rows).put(Scope.DEFAULT_NAME, SchemaRequest.of("places", """
                    {"fields": [{"name": "city", "indexed": true}]}"""));
            Table table = new TableEdits(tenants, rows).open(Scope.DEFAULT, "places", null, null);
            LoggedValues pending = new LoggedValues(log, table.id(), Stage.VECTORS);

            for (int from = 0; from < WRITTEN; from += 10_000) {
                rows.put(table, rows(from, from + 10_000), 1);
            }

            List<IndexValue> around = List.copyOf(table.fuzzyValues(rows(WRITTEN - 500, WRITTEN + 500)));
            assertThat(pending.without(around)).isEqualTo(around.subList(500, 1000));
            assertThat(pending.without(List.copyOf(table.fuzzyValues(rows(0, 500)))))
                    .isEmpty();
        }
    }

    private static List<Row> rows(int from, int to) {
        return IntStream.range(from, to)
                .mapToObj(i -> new Row(String.valueOf(1_000_000 + i), Map.of("city", "Ely " + i), ""))
                .toList();
    }
}
