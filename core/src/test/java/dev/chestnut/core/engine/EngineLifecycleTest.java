package dev.chestnut.core.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chestnut.api.ErrorCode;
import dev.chestnut.core.catalog.TableEdits;
import dev.chestnut.core.spi.StoreView;
import dev.chestnut.core.table.Row;
import dev.chestnut.core.table.Table;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class EngineLifecycleTest extends MemoryEngineTest {
    @Test
    void start_dropsAReplacementThatWasLeftHalfFilled() {
        write("York");
        Table next = new TableEdits(engine.tenants(), ports.rows()).beginReplacement(places().id(), null);
        ports.rows().put(next, List.of(new Row("a", Map.of("city", "Ely"), "")), 100);
        engine.close();
        start();
        assertThat(ports.rows().count(next)).isZero();
        assertThat(ports.rows().count(places())).isOne();
    }

    @Test
    void read_whoseViewIsStale_isRunAgain_andFailsWithConflictIfItAlwaysIs() {
        AtomicInteger attempts = new AtomicInteger();
        Supplier<Integer> staleTwice = () -> {
            if (attempts.incrementAndGet() < 3) {
                throw new StoreView.StaleException();
            }
            return attempts.get();
        };
        assertThat(engine.calls().read(staleTwice)).isEqualTo(3);
        assertFails(
                ErrorCode.CONFLICT,
                () -> engine.calls().read(() -> {
                    throw new StoreView.StaleException();
                }));
    }

    @Test
    void close_refusesLaterCalls() {
        engine.close();
        assertFails(ErrorCode.UNAVAILABLE, () -> engine.calls().read(() -> true));
    }
}
