package dev.chestnut.core.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chestnut.core.catalog.SchemaEdits;
import dev.chestnut.core.engine.MemoryEngineTest;
import dev.chestnut.core.table.Table;
import java.util.List;
import org.junit.jupiter.api.Test;

class SnapshotTest extends MemoryEngineTest {
    @Test
    void snapshot_keepsItsCatalogAndRows() {
        write("York");
        try (Snapshot snapshot = engine.snapshots().open(SCOPE)) {
            write("Ely", "Bath");
            define("'indexes': []");
            Table table = snapshot.table("places");
            assertThat(table.fuzzyIndexes()).hasSize(1);
            assertThat(snapshot.rows().count(table)).isOne();
            assertThat(snapshot.rows().held(table, List.of(city("York"), city("Ely"))))
                    .containsExactly(city("York"));
        }
    }

    @Test
    void lease_keepsADeletedTableStored_untilItIsClosed() {
        write("York");
        Table table = places();
        try (Snapshot unused = engine.snapshots().open(SCOPE)) {
            new SchemaEdits(engine.tenants(), ports.rows()).deleteTable(SCOPE, "places", id -> {});
            engine.maintenance().collectGarbage(TENANT);
            assertThat(ports.rows().count(table)).isOne();
        }
        engine.maintenance().collectGarbage(TENANT);
        assertThat(ports.rows().count(table)).isZero();
        assertThat(ports.spelling().count(table.id())).isZero();
    }

    @Test
    void unknownSchema_isNotFound_withTheNearestName() {
        try (Snapshot snapshot = engine.snapshots().open(SCOPE)) {
            assertThatThrownBy(() -> snapshot.table("plces")).hasMessageContaining("\"places\"");
        }
    }
}
