package dev.chestnut.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chestnut.api.Chestnut;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.LoadOptions;
import dev.chestnut.api.Progress;
import dev.chestnut.api.WriteRequest;
import dev.chestnut.core.catalog.Tenants;
import dev.chestnut.core.model.ModelChoice;
import dev.chestnut.core.spi.Locks;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Writes through engines that share nothing but the stores. */
class ClusterWritesTest extends ClusterTest {
    private static final int ROWS = 15;

    @Override
    protected String model() {
        return ModelChoice.NONE;
    }

    @BeforeEach
    void declare() {
        putSchema("items", "{'fields': [{'name': 'id', 'primary_key': true}, {'name': 'a'}, {'name': 'b'}]}");
    }

    @Test
    void updatesOfOneRowsDifferentFields_allLast() throws Exception {
        CyclicBarrier together = new CyclicBarrier(2);
        List<Callable<Object>> updaters = Map.of("a", chestnut, "b", over(cluster.open())).entrySet().stream()
                .<Callable<Object>>map(updater -> () -> {
                    for (int id = 0; id < ROWS; id++) {
                        together.await(1, TimeUnit.MINUTES);
                        updater.getValue()
                                .write(
                                        SCOPE,
                                        WriteRequest.of("items", List.of(Map.of("id", id, updater.getKey(), "set")))
                                                .asUpdate());
                    }
                    return updater;
                })
                .toList();
        try (ExecutorService threads = Executors.newFixedThreadPool(2)) {
            for (Future<Object> done : threads.invokeAll(updaters)) {
                done.get();
            }
        }

        assertThat(rows("{ items { a b } }")).hasSize(ROWS).containsOnly(Map.of("a", "set", "b", "set"));
    }

    @Test
    void aRetryThroughAnotherEngine_addsNothing() {
        putSchema("notes", "{'fields': [{'name': 'text'}]}");
        WriteRequest request =
                WriteRequest.of("notes", List.of(Map.of("text", "elm"))).withIdempotencyKey("one");

        chestnut.write(SCOPE, request);
        over(cluster.open()).write(SCOPE, request);

        assertThat(column("{ notes { text } }")).containsExactly("elm");
    }

    @Test
    void theLockOfAReplacementThatDied_expires_whileALiveOneIsRenewed() {
        load("items.csv", "id,a,b\n1,old,old");
        Locks.Lock live = ports.locks().tryLock(unique).orElseThrow();
        closeLater(live::close);
        ClusterPorts dying = cluster.open();
        Chestnut replacer = over(dying);
        // With its connections gone, it can neither abandon its generation nor release its lock.
        assertThatThrownBy(() -> replacer.load(
                SCOPE,
                List.of(file("items.csv", "id,a,b\n2,new,new")),
                LoadOptions.builder().replace(true).build(),
                (step, done, total) -> {
                    if (step == Progress.Step.STORING) {
                        dying.close();
                    }
                }));
        Runnable write = () -> write("items", List.of(Map.of("id", "3")));
        assertThatThrownBy(write::run).hasMessageContaining("is replacing");

        eventually().ignoreExceptionsInstanceOf(ChestnutException.class).untilAsserted(write::run);

        assertThat(column("{ items { id } }")).containsExactly("1", "3");
        assertThat(new Tenants(ports.catalog())
                        .view(TENANT)
                        .generations(table("default", "items").id()))
                .hasSize(1);
        assertThat(live.isHeld()).isTrue();
        assertThat(ports.locks().isLocked(unique)).isTrue();
    }
}
