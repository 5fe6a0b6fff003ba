package dev.chestnut.bench.peers;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Map;

/** A running {@code chestnut serve}. */
final class ChestnutServer implements AutoCloseable {
    static final String GRAPHQL = "/v1/collections/default/graphql";
    private static final String ROWS = "/v1/collections/default/rows";

    private static final String SEARCH = "/v1/collections/default/search";
    private static final String SUGGEST = "/v1/collections/default/suggest";

    private final Child process;
    private final Http http;

    ChestnutServer(Child process) throws IOException {
        this.process = process;
        process.await(() -> process.output().contains("}"));
        http = new Http(
                URI.create(Http.JSON.readTree(process.output()).path("url").asText()));
    }

    Http http() {
        return http;
    }

    long peakMemory() {
        return process.peakMemory();
    }

    String best(String text) throws IOException {
        return bestOf(http.post(SEARCH, Map.of("text", text, "limit", Searches.LIMIT)));
    }

    List<String> suggest(String text, int limit) throws IOException {
        return http.post(SUGGEST, Map.of("text", text, "limit", limit))
                .path("matches")
                .findValuesAsText("name");
    }

    /** GraphQL's errors come with status 200, so this throws them. */
    JsonNode query(String graphQl) throws IOException {
        JsonNode reply = http.post(GRAPHQL, Map.of("query", graphQl));
        if (reply.hasNonNull("errors")) {
            throw new IOException("Chestnut's query failed: " + reply.get("errors"));
        }
        return reply;
    }

    /** Writes a row again as it is, which makes the server drop the table's columns. */
    void touch() throws IOException {
        JsonNode rows = query("{ shops(limit: 1) { id name city zip sales } }").at("/data/shops");
        http.post(ROWS, Map.of("schema", Shops.TABLE, "rows", rows));
    }

    /** A warning means that the search did less than it was meant to, so its time can't count. */
    static String bestOf(JsonNode reply) throws IOException {
        if (!reply.path("warnings").isEmpty()) {
            throw new IOException("Chestnut's search warned: " + reply.get("warnings"));
        }
        return reply.at("/matches/0/rows/0/name").asText();
    }

    @Override
    public void close() {
        process.close();
    }
}
