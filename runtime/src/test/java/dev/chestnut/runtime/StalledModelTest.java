package dev.chestnut.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.LoadReport;
import dev.chestnut.api.SearchResult;
import dev.chestnut.api.TableStatus;
import dev.chestnut.api.WriteRequest;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** A model that takes texts and gives no answer, until its call times out. */
public class StalledModelTest extends EngineTest {
    @Override
    protected String model() {
        return TestModels.LETTERS;
    }

    @Test
    @Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void stalledModel_holdsUpOnlyVectors_whichFollowOnceItAnswers() {
        putSchema("items", "{'fields': [{'name': 'id', 'primary_key': true}, {'name': 'name', 'indexed': true}]}");
        load("items.csv", "id,name\na,Pine Bench");
        CompletableFuture<Boolean> asked = new CompletableFuture<>();
        CompletableFuture<Boolean> timedOut = new CompletableFuture<>();
        models.fault = vectors -> {
            asked.complete(true);
            timedOut.join();
            throw new ChestnutException(ErrorCode.MODEL_UNAVAILABLE, "The model did not answer in time.");
        };

        CompletableFuture<LoadReport> load =
                CompletableFuture.supplyAsync(() -> load("items.csv", "id,name\nb,Walnut Desk"));
        try {
            asked.join();
            chestnut.write(
                    SCOPE, WriteRequest.of("items", List.of(Map.of("id", "c", "name", "Oak Shelf")), "", false, false));

            assertThat(column("{ items { id } }")).containsExactly("a", "b", "c");
            assertThat(status("items")).returns(2L, TableStatus::vectorsOwed);
        } finally {
            timedOut.complete(true);
        }

        assertThat(load.join().warnings()).anyMatch(warning -> warning.contains("did not answer in time"));
        SearchResult bySpelling = search("walnut dsk");
        assertThat(bySpelling.matches().getFirst().text()).isEqualTo("Walnut Desk");
        assertThat(bySpelling.warnings()).isNotEmpty();

        models.fault = UnaryOperator.identity();
        assertThat(catchUp().vectorsAdded()).isEqualTo(2);
        assertThat(search("walnut dsk").warnings()).isEmpty();
    }
}
