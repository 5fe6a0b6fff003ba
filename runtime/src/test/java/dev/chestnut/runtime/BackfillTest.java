package dev.chestnut.runtime;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chestnut.api.CatchUpRequest;
import dev.chestnut.api.LoadOptions;
import dev.chestnut.api.Progress;
import dev.chestnut.api.TableStatus;
import dev.chestnut.core.catalog.Tenants;
import dev.chestnut.core.table.IndexValue;
import dev.chestnut.core.table.Table;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** A new index covers old rows, and answers are right before, while and after it is filled. */
public class BackfillTest extends EngineTest {
    private static final int ROWS = 9000;
    private static final String FIELDS =
            "'fields': [{'name': 'id', 'type': 'integer', 'primary_key': true}, {'name': 'bay'}]";
    private static final String PLAIN = "{" + FIELDS + "}";
    private static final String INDEXED = "{" + FIELDS + ", 'indexes': ['bay']}";
    private static final String IN_BAY_7 = "{ lots(where: {bay: {eq: \"Bay 7\"}}, limit: 0) { id } }";

    @Test
    void backfill_resumesAfterARestart_whileWritesGoOn() {
        putSchema("lots", PLAIN);
        load("lots.csv", lots());
        putSchema("lots", INDEXED);
        assertThat(status("lots").backfill()).isEqualTo(new TableStatus.Backfill(List.of("bay"), 0));
        assertThat(rows(IN_BAY_7)).hasSize(ROWS / 100);

        assertThatThrownBy(() -> chestnut.catchUp(SCOPE, CatchUpRequest.ALL, (step, done, total) -> {
                    if (done > 0) {
                        throw new CancellationException();
                    }
                }))
                .isInstanceOf(CancellationException.class);
        restart();
        long done = status("lots").backfill().rowsDone();
        assertThat(done).isBetween(1L, ROWS - 1L);

        // One row that the backfill has passed, and one that it has yet to reach.
        write("lots", List.of(Map.of("id", 7, "bay", "Dock"), Map.of("id", 8907, "bay", "Dock")));
        assertThat(rows(IN_BAY_7)).hasSize(ROWS / 100 - 2);

        assertThat(catchUp().rowsBackfilled()).isEqualTo(ROWS - done);
        assertThat(status("lots").backfill()).isNull();
        assertThat(rows(IN_BAY_7)).hasSize(ROWS / 100 - 2);
        assertThat(query(IN_BAY_7).extensions().toString()).contains("rows_read=" + (ROWS / 100 - 2));
        assertThat(search("Dock").matches().getFirst().rowCount()).isEqualTo(2);
    }

    @Test
    void indexAddedInTheMiddleOfALoad_holdsEveryRow() {
        putSchema("lots", PLAIN);
        AtomicBoolean changed = new AtomicBoolean();
        chestnut.load(SCOPE, List.of(file("lots.csv", lots())), LoadOptions.DEFAULTS, (step, done, total) -> {
            if (step == Progress.Step.STORING && done > ROWS / 2 && done < ROWS && !changed.getAndSet(true)) {
                putSchema("lots", INDEXED);
            }
        });

        assertThat(changed).isTrue();
        assertThat(status("lots").backfill()).isNull();
        assertThat(search("Bay 7").matches().getFirst().rowCount()).isEqualTo(ROWS / 100);
    }

    @Test
    void removedIndex_leavesNoEntryOrValue() {
        putSchema("lots", INDEXED);
        load("lots.csv", lots());
        Table indexed = new Tenants(ports.catalog()).view(TENANT).table(SCOPE.collection(), "lots");
        IndexValue value = new IndexValue("bay", List.of("Bay 7"));
        assertThat(ports.rows().count(indexed, value)).isEqualTo(ROWS / 100);

        putSchema("lots", PLAIN);
        catchUp();

        assertThat(ports.rows().count(indexed, value)).isZero();
        assertThat(status("lots").values()).isZero();
        assertThat(rows(IN_BAY_7)).hasSize(ROWS / 100);
    }

    @Test
    void backgroundWork_finishesABackfillAndItsVectors_unasked() {
        restartWith(TestModels.LETTERS, true);
        putSchema("lots", PLAIN);
        load("lots.csv", lots());
        putSchema("lots", INDEXED);

        org.awaitility.Awaitility.await()
                .atMost(Duration.ofMinutes(2))
                .untilAsserted(() -> assertThat(status("lots"))
                        .returns(null, TableStatus::backfill)
                        .returns(100L, TableStatus::values)
                        .returns(0L, TableStatus::vectorsOwed));
        assertThat(models.embedded).hasSize(100);
    }

    private static String lots() {
        return IntStream.range(0, ROWS).mapToObj(id -> id + ",Bay " + id % 100).collect(joining("\n", "id,bay\n", ""));
    }
}
