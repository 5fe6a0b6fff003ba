package dev.chestnut.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.chestnut.api.Chestnut;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.LoadOptions;
import dev.chestnut.api.Progress;
import dev.chestnut.api.Scope;
import dev.chestnut.api.WriteRequest;
import dev.chestnut.core.catalog.TableEdits;
import dev.chestnut.core.catalog.Tenants;
import dev.chestnut.core.table.Table;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A change made while a load replaces its table is refused or kept, and is never acknowledged and lost. */
public class ReplacementLockTest extends EngineTest {
    private static final String NAMES = "{ parts { name } }";
    private static final WriteRequest WRITE = WriteRequest.of("parts", List.of(Map.of("id", "w", "name", "written")));

    /** The engine that makes the other changes. A profile whose engines share their stores gives a second one. */
    protected Chestnut another() {
        return chestnut;
    }

    @BeforeEach
    void declare() {
        putSchema("parts", "{'fields': [{'name': 'id', 'primary_key': true}, {'name': 'name'}]}");
    }

    @ParameterizedTest
    @EnumSource(names = {"CHECKING", "STORING"})
    void everyOtherChangeToTheTable_isRefused(Progress.Step step) {
        Chestnut other = another();
        load("parts.csv", "id,name\na,old");

        replace(step, () -> {
            assertConflict(() -> other.write(SCOPE, WRITE));
            assertConflict(() -> other.write(SCOPE, WRITE.asUpdate()));
            assertConflict(() -> other.delete(SCOPE, "parts", Map.of()));
            assertConflict(() -> other.schemas().deleteRows(SCOPE, "parts", 1));
            for (boolean replace : List.of(false, true)) {
                assertConflict(() -> other.load(
                        SCOPE,
                        List.of(file("parts.csv", "id,name\nb,loaded")),
                        LoadOptions.builder().replace(replace).build(),
                        Progress.NONE));
            }
            assertThat(other.write(Scope.of("elsewhere"), WRITE).stored()).isEqualTo(1);
            assertThat(column(NAMES)).containsExactly("old");
        });
        other.write(SCOPE, WRITE);

        assertThat(column(NAMES)).containsExactly("new", "written");
    }

    @Test
    void aTableThatDoesNotExistYet_isLockedToo() {
        Chestnut other = another();

        replace(Progress.Step.CHECKING, () -> assertConflict(() -> other.write(SCOPE, WRITE)));

        assertThat(column(NAMES)).containsExactly("new");
    }

    @ParameterizedTest
    @EnumSource(names = {"CHECKING", "STORING"})
    void aReplacementThatFails_freesTheTable(Progress.Step step) {
        assertThatExceptionOfType(CancellationException.class)
                .isThrownBy(() -> replace(step, () -> {
                    throw new CancellationException();
                }));

        another().write(SCOPE, WRITE);

        assertThat(column(NAMES)).containsExactly("written");
    }

    @Test
    void aReplacementThatHasLostItsLock_cannotSwapAWriteAway() {
        load("parts.csv", "id,name\na,old");
        Tenants tenants = new Tenants(ports.catalog());
        TableEdits edits = new TableEdits(tenants, ports.rows());
        Table next = edits.beginReplacement(
                tenants.view(TENANT).table(SCOPE.collection(), "parts").id(), null);

        another().write(SCOPE, WRITE);

        assertConflict(() -> edits.commitReplacement(next.id(), next.generation(), false));
        assertThat(column(NAMES)).containsExactly("old", "written");
    }

    private void replace(Progress.Step at, Runnable meanwhile) {
        AtomicBoolean done = new AtomicBoolean();
        chestnut.load(
                SCOPE,
                List.of(file("parts.csv", "id,name\nn,new")),
                LoadOptions.builder().replace(true).build(),
                (step, count, total) -> {
                    if (step == at && !done.getAndSet(true)) {
                        meanwhile.run();
                    }
                });
        assertThat(done).isTrue();
    }

    private static void assertConflict(Runnable call) {
        assertThatExceptionOfType(ChestnutException.class)
                .isThrownBy(call::run)
                .returns(ErrorCode.CONFLICT, ChestnutException::code);
    }
}
