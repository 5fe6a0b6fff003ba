package dev.chestnut.core.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chestnut.core.engine.MemoryEngineTest;
import dev.chestnut.core.table.Table;
import dev.chestnut.core.table.TableId;
import org.junit.jupiter.api.Test;

class TableEditsTest extends MemoryEngineTest {
    private TableEdits edits() {
        return new TableEdits(engine.tenants(), ports.rows());
    }

    @Test
    void replacement_isUnseenUntilItIsCommitted_andThenLeavesGarbage() {
        write("York");
        Table old = places();
        Table next = edits().beginReplacement(old.id(), null);
        assertThat(places().generation()).isEqualTo(old.generation());
        edits().commitReplacement(old.id(), next.generation(), false);
        assertThat(places().generation()).isEqualTo(next.generation()).isNotEqualTo(old.generation());
        assertThat(engine.tenants().view(TENANT).garbage())
                .contains(new Garbage.Generation(old.id(), old.generation()));
    }

    @Test
    void olderSweep_cannotMarkLaterWorkAsDone() {
        write("York");
        TableId id = places().id();
        long older = edits().beginSweep(id);
        edits().scheduleSweep(id);
        edits().finishSweep(id, older);
        assertThat(engine.tenants().view(TENANT).sweepPending(id)).isTrue();
        edits().finishSweep(id, edits().beginSweep(id));
        assertThat(engine.tenants().view(TENANT).sweepPending(id)).isFalse();
    }

    @Test
    void tableMadeAgain_hasAnotherId() {
        write("York");
        TableId first = places().id();
        new SchemaEdits(engine.tenants(), ports.rows()).deleteTable(SCOPE, "places", id -> {});
        write("Ely");
        assertThat(places().id().uid()).isNotEqualTo(first.uid());
    }
}
