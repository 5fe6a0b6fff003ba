package dev.chestnut.bench.peers;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** The table in a Meilisearch server of our own, on loopback and with its analytics off. It ends with the workplace. */
final class Meilisearch {
    private static final String INDEX = "/indexes/" + Shops.TABLE;
    private static final Duration POLL = Duration.ofMillis(50);

    private final Path folder;
    private final Child process;
    private final Http http;

    Meilisearch(Workplace workplace) throws IOException {
        folder = workplace.newFolder("meilisearch");
        String address;
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            address = "127.0.0.1:" + free.getLocalPort();
        }
        http = new Http(URI.create("http://" + address));
        process = workplace.start(
                List.of(
                        "meilisearch",
                        "--no-analytics",
                        "--http-addr=" + address,
                        "--db-path=" + folder.resolve("data"),
                        "--http-payload-size-limit=2GB",
                        "--log-level=WARN",
                        // By default it takes only half of the cores.
                        "--max-indexing-threads=" + Runtime.getRuntime().availableProcessors()),
                Map.of());
        process.await(this::answers);
    }

    Loaded load(Shops shops) throws IOException {
        Path file = shops.write(folder.resolve("table.csv"));
        await(http.post("/indexes", Map.of("uid", Shops.TABLE, "primaryKey", "id")));
        await(put("searchable-attributes", "name"));
        await(put("filterable-attributes", "city", "zip"));

        long start = System.nanoTime();
        await(http.send("POST", INDEX + "/documents", "text/csv", Files.readAllBytes(file)));
        double seconds = (System.nanoTime() - start) / 1e9;

        JsonNode stats = http.get(INDEX + "/stats");
        if (stats.path("numberOfDocuments").asLong() != shops.rows()) {
            throw new IOException("Meilisearch's load is not complete: " + stats);
        }
        return new Loaded(seconds, process.peakMemory(), Workplace.sizeOf(folder.resolve("data")));
    }

    String best(String text) throws IOException {
        return http.post(INDEX + "/search", Map.of("q", text, "limit", Searches.LIMIT))
                .at("/hits/0/name")
                .asText();
    }

    List<String> first(String text, int limit) throws IOException {
        return http.post(INDEX + "/search", Map.of("q", text, "limit", limit))
                .path("hits")
                .findValuesAsText("name");
    }

    private JsonNode put(String setting, String... fields) throws IOException {
        return http.send(
                "PUT", INDEX + "/settings/" + setting, "application/json", Http.JSON.writeValueAsBytes(fields));
    }

    private void await(JsonNode enqueued) throws IOException {
        String path = "/tasks/" + enqueued.path("taskUid").asLong();
        JsonNode task = http.get(path);
        while (!task.hasNonNull("finishedAt")) {
            Uninterruptibles.sleepUninterruptibly(POLL);
            task = http.get(path);
        }
        if (!task.path("status").asText().equals("succeeded")) {
            throw new IOException("Meilisearch failed: " + task);
        }
    }

    private boolean answers() throws IOException {
        try {
            return http.get("/health").has("status");
        } catch (ConnectException notYet) {
            return false;
        }
    }
}
