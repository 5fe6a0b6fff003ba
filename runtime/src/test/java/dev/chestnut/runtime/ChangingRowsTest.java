package dev.chestnut.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chestnut.api.Chestnut;
import dev.chestnut.api.QueryRequest;
import dev.chestnut.api.QueryResult;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Reads that run beside a writer who keeps moving every row among the values that they ask for. */
public class ChangingRowsTest extends EngineTest {
    private static final int ROWS = 2000;
    private static final int VALUES = 80;
    private static final int ROUNDS = 12;

    @Test
    void inAndOr_countEveryRowOnce() throws Exception {
        countWhileRowsMove(chestnut);
    }

    final void countWhileRowsMove(Chestnut reader) throws Exception {
        putSchema("items", """
                {'fields': [{'name': 'id', 'type': 'integer', 'primary_key': true}, {'name': 'a', 'type': 'integer'},
                            {'name': 'b', 'type': 'integer'}], 'query-indexes': ['a', 'b']}""");
        move(0);
        String all = IntStream.range(0, VALUES).boxed().toList().toString();
        List<String> filters = List.of(
                "{a: {in: " + all + "}}",
                "{b: {in: [0, 1]}}",
                "{or: [{b: {eq: 0}}, {a: {in: "
                        + IntStream.range(0, VALUES / 2)
                                .map(i -> 2 * i + 1)
                                .boxed()
                                .toList() + "}}]}");
        try (ExecutorService writer = Executors.newSingleThreadExecutor()) {
            Future<?> writes =
                    writer.submit(() -> IntStream.rangeClosed(1, ROUNDS).forEach(this::move));
            do {
                for (String filter : filters) {
                    QueryResult result = reader.query(
                            SCOPE, QueryRequest.of("{ items_aggregate(where: " + filter + ") { count } }"));
                    assertThat(result.errors()).isEmpty();
                    assertThat(result.data().toString()).as(filter).contains("count=" + ROWS + "}");
                }
            } while (!writes.isDone());
            writes.get();
        }
    }

    private void move(int round) {
        write(
                "items",
                IntStream.range(0, ROWS)
                        .mapToObj(id -> Map.of("id", id, "a", (id + 37 * round) % VALUES, "b", (id + round) % 2))
                        .toList());
    }
}
