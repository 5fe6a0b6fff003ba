package dev.chestnut.server;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.chestnut.api.QueryRequest;
import dev.chestnut.api.RejectedRows;
import dev.chestnut.api.Scope;
import dev.chestnut.core.model.ModelChoice;
import dev.chestnut.core.rank.Ranker;
import dev.chestnut.local.LocalPorts;
import dev.chestnut.runtime.Mutations;
import dev.chestnut.runtime.TestModels;
import dev.chestnut.runtime.internal.Assembly;
import dev.chestnut.server.http.ServerLimits;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Seeded messages in both of TrustGraph's dialects, sound and spoiled, over HTTP and both kinds of socket. */
class WireMessagesTest extends ServerTest {
    private static final int REQUESTS = 200;
    private static final Scope GEO = Scope.of("geo");
    private static final String BY_NAME =
            "query Q($name: String) { streets(where: {street_name: {eq: $name}}, limit: 5) { id street_name } }";

    /** A seed must give the same text in every run. */
    private static final JsonMapper SORTING = JsonMapper.builder()
            .enable(SerializationFeature.ORDER_MAP_ENTRIES_BY_KEYS)
            .build();

    private Mutations dice;

    private record Call(String service, Map<String, ?> request) {}

    static IntStream seeds() {
        return Mutations.seeds();
    }

    @BeforeEach
    @Override
    protected void start() {
        ModelChoice letters = new ModelChoice(TestModels.LETTERS, TestModels.LETTERS);
        engine = new Assembly(new TestModels(), letters, Ranker.bundled(), true, notices::add)
                .over(LocalPorts.open(folder.resolve("data"), notices::add));
        restart(ServerLimits.DEFAULTS);
        storeStreets(GEO, "ELM CT");
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void whatIsImportedComesBackTheSameByEitherRoad(int seed) throws InterruptedException {
        dice = new Mutations(seed);
        Map<String, String> names =
                IntStream.range(0, 20).boxed().collect(toMap(i -> dice.text() + i, i -> i + dice.text()));
        try (TestSocket socket = socket(ImportTest.PATH)) {
            names.forEach((id, name) -> sendInParts(socket, importOf(id, name)));
            socket.finish();
        }

        try (TestSocket socket = socket("/api/socket")) {
            for (Map.Entry<String, String> row : names.entrySet()) {
                Call call = rowsNamed(row.getValue());
                String id = dice.text();
                sendInParts(socket, envelope(id, call));
                JsonNode reply = socket.receive();

                assertThat(reply.get("id").asText()).isEqualTo(id);
                assertThat(reply.at("/response/data/streets"))
                        .isEqualTo(
                                JSON.valueToTree(List.of(Map.of("id", row.getKey(), "street_name", row.getValue()))));
                assertThat(overHttp(call.service(), text(call.request())).get("data"))
                        .isEqualTo(reply.at("/response/data"));
            }
        }
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aSpoiledRequestIsAnsweredOrRefusedWithAReason(int seed) {
        dice = new Mutations(seed);
        int refused = 0;
        for (int i = 0; i < REQUESTS; i++) {
            Call call = anyCall();
            String sound = text(call.request());
            if (i % 20 == 0) {
                assertThat(overHttp(call.service(), sound).has("error"))
                        .as(sound)
                        .isFalse();
            }
            String spoiled = dice.spoil(sound);
            refused += isClearRefusal(overHttp(call.service(), spoiled), spoiled) ? 1 : 0;
        }
        assertThat(refused).isBetween(REQUESTS / 3, REQUESTS * 9 / 10);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aSpoiledEnvelopeGetsOneReplyAndSoDoesTheNext(int seed) throws InterruptedException {
        dice = new Mutations(seed);
        int refused = 0;
        try (TestSocket socket = socket("/api/v1/socket")) {
            for (int i = 0; i < REQUESTS; i++) {
                String spoiled =
                        dice.spoil(i % 30 == 0 ? json("{'type': 'auth', 'token': ''}") : envelope("odd", anyCall()));
                String next = "next-" + i;
                socket.sendVerbatim(spoiled, true);
                socket.sendVerbatim(envelope(next, rowsNamed("ELM CT")), true);

                List<JsonNode> replies = new ArrayList<>(List.of(socket.receive(), socket.receive()));
                assertThat(replies.removeIf(reply -> reply.path("id").asText().equals(next)
                                && reply.at("/response/data/streets").size() == 1))
                        .as("%s after %s", replies, spoiled)
                        .isTrue();
                refused += isClearRefusal(replies.getFirst(), spoiled) ? 1 : 0;
            }
            socket.finish();
        }
        assertThat(refused).isBetween(REQUESTS / 3, REQUESTS * 9 / 10);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aSpoiledImportCostsNoOtherMessageItsRows(int seed) {
        dice = new Mutations(seed);
        Map<String, Object> sound = new HashMap<>();
        try (TestSocket socket = socket(ImportTest.PATH)) {
            for (int i = 0; i < 200; i++) {
                socket.sendVerbatim(dice.spoil(importOf("odd", dice.text())), true);
                String name = dice.text();
                sound.put("sound-" + i, name);
                socket.sendVerbatim(importOf("sound-" + i, name), true);
            }
            socket.finish();
        }

        JsonNode rows = JSON.valueToTree(engine.query(GEO, QueryRequest.of("{ streets(limit: 0) { id street_name } }"))
                .data()
                .get("streets"));
        assertThat(rows.valueStream().collect(toMap(row -> row.get("id").asText(), row ->
                        (Object) row.get("street_name").asText())))
                .containsAllEntriesOf(sound);
        List<RejectedRows> rejected = engine.status(GEO.tenant()).rejected();
        assertThat(rejected.stream().mapToLong(RejectedRows::count).sum()).isBetween(40L, 250L);
        rejected.forEach(table -> table.latest().forEach(entry -> assertClear(entry.reason(), entry.row())));
    }

    private static boolean isClearRefusal(JsonNode reply, String request) {
        JsonNode error = reply.path("error");
        if (error.isObject()) {
            assertThat(error.get("code").asText()).as(request).isNotIn("internal", "unavailable");
            assertClear(error.get("message").asText(), request);
        }
        (reply.has("response") ? reply.get("response") : reply)
                .path("errors")
                .forEach(fault -> assertClear(fault.get("message").asText(), request));
        return !error.isMissingNode();
    }

    private static void assertClear(String message, String request) {
        assertThat(message).as(request).contains(" ").doesNotContain("Exception", "java.", "The server failed");
    }

    private JsonNode overHttp(String service, String body) {
        boolean inFlow = !List.of("config", "collection-management").contains(service);
        Reply reply = request("POST", (inFlow ? "/api/v1/flow/default/service/" : "/api/v1/") + service)
                .body(body)
                .send();
        assertThat(reply.status()).as(body).isEqualTo(200);
        return reply.json();
    }

    /** Some messages get enough blank space to pass through a file. */
    private void sendInParts(TestSocket socket, String message) {
        String padded = "{" + " ".repeat(dice.pick(List.of(0, 0, 65_500, 200_000))) + message.substring(1);
        int cut = padded.offsetByCodePoints(0, dice.random().nextInt(padded.codePointCount(0, padded.length())));
        socket.sendVerbatim(padded.substring(0, cut), false);
        socket.sendVerbatim(padded.substring(cut), true);
    }

    private String importOf(String id, String name) {
        Map<String, ?> row = Map.of("id", id, "street_name", name, "length", dice.pick(List.of(7, "7", "")));
        return text(Map.of(
                "metadata",
                dice.pick(List.of(
                        Map.of("id", "m", "metadata", List.of(), "user", "trustgraph", "collection", "geo"),
                        Map.of("id", "m", "root", "", "collection", "geo"))),
                "schema_name",
                "streets",
                "values",
                dice.pick(List.of(row, List.of(row), List.of(List.of(row)))),
                "confidence",
                1.0,
                "source_span",
                ""));
    }

    private String envelope(String id, Call call) {
        Map<String, Object> envelope = new HashMap<>(
                Map.of("id", id, "service", call.service(), "flow", "default", "request", call.request()));
        if (call.request().containsKey("workspace")) {
            envelope.put("workspace", "default");
        }
        return text(envelope);
    }

    private Call rowsNamed(String name) {
        String operation = dice.pick(List.of("operation_name", "operationName"));
        return call(
                "rows",
                Map.of("collection", "geo", "query", BY_NAME, "variables", Map.of("name", name), operation, "Q"));
    }

    private Call anyCall() {
        float[] vector = TestModels.letters(dice.text(), 16);
        Map<String, String> item = Map.of("type", "prompt", "key", dice.text());
        return dice.pick(List.of(
                rowsNamed(dice.text()),
                call(
                        "embeddings",
                        dice.pick(List.of(Map.of("text", dice.text()), Map.of("texts", List.of(dice.text()))))),
                search("vector", vector),
                search("vectors", List.of(vector)),
                search("text", dice.text()),
                call("config", Map.of("operation", dice.pick(List.of("get", "delete")), "keys", List.of(item))),
                call("config", Map.of("operation", dice.pick(List.of("list", "getvalues")), "type", "schema")),
                call(
                        "config",
                        Map.of(
                                "operation",
                                "put",
                                "values",
                                List.of(dice.pick(List.of(
                                        Map.of("type", "prompt", "key", dice.text(), "value", dice.text()),
                                        Map.of("type", "schema", "key", "lanes", "value", STREETS)))))),
                call(
                        "collection-management",
                        Map.of(
                                "operation",
                                dice.pick(List.of("update-collection", "delete-collection", "list-collections")),
                                "collection",
                                dice.text(),
                                "name",
                                dice.text(),
                                "tags",
                                List.of(dice.text()),
                                "limit",
                                5))));
    }

    private Call search(String key, Object query) {
        return call(
                "row-embeddings",
                Map.of(
                        "collection",
                        "geo",
                        "schema_name",
                        "streets",
                        "index_name",
                        "street_name",
                        "limit",
                        3,
                        key,
                        query));
    }

    /** In one dialect or the other. */
    private Call call(String service, Map<String, ?> keys) {
        Map<String, Object> request = new HashMap<>(keys);
        request.putAll(dice.pick(List.of(Map.of("user", "trustgraph"), Map.of("workspace", "default"))));
        return new Call(service, request);
    }

    private static String text(Object value) {
        return SORTING.valueToTree(value).toString();
    }
}
