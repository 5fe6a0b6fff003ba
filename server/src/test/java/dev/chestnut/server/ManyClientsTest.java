package dev.chestnut.server;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.chestnut.api.Chestnut;
import dev.chestnut.api.Progress;
import dev.chestnut.api.QueryRequest;
import dev.chestnut.api.QueryResult;
import dev.chestnut.api.Scope;
import dev.chestnut.api.SearchRequest;
import dev.chestnut.api.WriteRequest;
import dev.chestnut.client.ChestnutClient;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryMXBean;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/**
 * Clients mix reads, searches, writes and deletes on one table, and each knows what its own rows must hold.
 * {@code -Dchestnut.minutes=5} keeps them going, and prints the memory in use as they do.
 */
class ManyClientsTest extends ServerTest {
    private static final int CLIENTS = 64;
    private static final int ROWS_EACH = 40;
    private static final int FEWEST_CALLS = 8;
    private static final Duration DURATION = Duration.ofMinutes(Integer.getInteger("chestnut.minutes", 0));
    private static final Scope SCOPE = Scope.DEFAULT;

    private final LongAdder calls = new LongAdder();

    @Override
    protected boolean embeds() {
        return DURATION.isPositive();
    }

    @Test
    void noCallFails_andNoRowIsLost() {
        storeStreets(SCOPE, "CHESTNUT ST");
        Map<String, String> expected = new HashMap<>(Map.of("s1", "CHESTNUT ST"));
        Instant end = Instant.now().plus(DURATION);
        try (Chestnut client = new ChestnutClient(server.url().toString(), null);
                ScheduledExecutorService watcher = Executors.newSingleThreadScheduledExecutor();
                ExecutorService threads = Executors.newFixedThreadPool(CLIENTS)) {
            var unused = watcher.scheduleAtFixedRate(this::printMemory, 1, 1, TimeUnit.MINUTES);
            IntStream.range(0, CLIENTS)
                    .mapToObj(number -> CompletableFuture.supplyAsync(() -> work(client, number, end), threads))
                    .toList()
                    .forEach(rows -> expected.putAll(rows.join()));

            assertThat(streets(client, "limit: 0")).isEqualTo(expected);
            assertThat(client.check(SCOPE.tenant(), Progress.NONE).clean()).isTrue();
        }
    }

    /** Returns the names that the client's rows were left with, by id. */
    private Map<String, String> work(Chestnut client, int number, Instant end) {
        Random random = new Random(new SplittableRandom(number).nextLong());
        Map<String, String> own = new HashMap<>();
        for (int call = 0; call < FEWEST_CALLS || Instant.now().isBefore(end); call++) {
            String id = number + "-" + random.nextInt(Math.min(ROWS_EACH, 1 + call / 4));
            String name = own.get(id);
            int choice = random.nextInt(10);
            if (name == null || choice < 2) {
                own.put(id, "STREET " + Long.toString(random.nextLong(Long.MAX_VALUE), Character.MAX_RADIX));
                client.write(
                        SCOPE,
                        WriteRequest.of(
                                "streets", List.of(Map.of("id", id, "street_name", own.get(id))), "", false, false));
            } else if (choice == 2) {
                assertThat(client.delete(SCOPE, "streets", Map.of("id", Map.of("eq", id))))
                        .isOne();
                own.remove(id);
            } else if (choice < 6) {
                assertThat(client.search(SCOPE, SearchRequest.of(name))
                                .matches()
                                .getFirst()
                                .rows())
                        .singleElement()
                        .extracting(row -> row.get("id"))
                        .isEqualTo(id);
            } else {
                assertThat(streets(client, "where: {id: {eq: \"" + id + "\"}}")).isEqualTo(Map.of(id, name));
            }
            calls.increment();
        }
        return own;
    }

    private static Map<String, String> streets(Chestnut client, String arguments) {
        QueryResult result = client.query(SCOPE, QueryRequest.of("{ streets(" + arguments + ") { id street_name } }"));
        assertThat(result.errors()).isEmpty();
        JsonNode data = JSON.valueToTree(result.data());
        return data.get("streets")
                .valueStream()
                .collect(toMap(
                        row -> row.get("id").asText(),
                        row -> row.get("street_name").asText()));
    }

    private void printMemory() {
        MemoryMXBean memory = ManagementFactory.getMemoryMXBean();
        memory.gc();
        System.out.printf(
                Locale.ROOT,
                "%,d calls so far, with %,d MB of heap in use%n",
                calls.sum(),
                memory.getHeapMemoryUsage().getUsed() >> 20);
    }
}
