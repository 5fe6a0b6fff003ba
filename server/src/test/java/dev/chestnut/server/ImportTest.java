package dev.chestnut.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;

import com.fasterxml.jackson.databind.JsonNode;
import dev.chestnut.api.CollectionInfo;
import dev.chestnut.api.Input;
import dev.chestnut.api.LoadOptions;
import dev.chestnut.api.QueryRequest;
import dev.chestnut.api.RejectedRows;
import dev.chestnut.api.Scope;
import dev.chestnut.server.http.ServerLimits;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ImportTest extends ServerTest {
    static final String PATH = "/api/v1/flow/any-flow/import/rows";
    private static final Scope GEO = Scope.of("geo");

    @BeforeEach
    void declareStreets() {
        engine.schemas().put("default", "streets", STREETS);
    }

    static String message(String values) {
        return "{'metadata': {'id': 'm', 'metadata': [], 'collection': 'geo'}, 'schema_name': 'streets', 'values': "
                + values + "}";
    }

    @Test
    void takesRowsAloneInListsAndInNestedLists() {
        send(
                PATH,
                message("{'id': 'a', 'length': ''}"),
                message("[{'id': 'b', 'length': '2'}]"),
                message("[[{'id': 'c', 'length': 3}], {'id': 'd', 'extra': 1}]"));

        assertThat(JSON.<JsonNode>valueToTree(
                                engine.query(GEO, QueryRequest.of("{ streets(order_by: \"id\") { length } }"))
                                        .data())
                        .findValuesAsText("length"))
                .containsExactly("null", "2", "3", "null");
        assertThat(engine.collections().list("default")).containsExactly(CollectionInfo.of("geo"));
    }

    @Test
    void theCloseIsAnsweredOnlyOnceEveryRowIsStored() {
        send(
                PATH,
                IntStream.range(0, 12_000)
                        .mapToObj(i -> message("{'id': 's" + i + "', 'street_name': 'ELM CT'}"))
                        .toArray(String[]::new));

        assertThat(rowCount(GEO)).isEqualTo(12_000);
    }

    @Test
    void rowsWithNoKeyAreTheSameHoweverMessagesWereMerged() {
        engine.schemas().delete("default", "streets");
        engine.schemas().put("default", "streets", json("{'fields': [{'name': 'name', 'type': 'string'}]}"));
        String[] messages = IntStream.range(0, 200)
                .mapToObj(i -> message("[{'name': 'a" + i + "'}, {'name': 'b'}]"))
                .toArray(String[]::new);

        send(PATH, messages);
        send(PATH, messages[7]);
        send(PATH, messages);

        assertThat(rowCount(GEO)).isEqualTo(400);
    }

    @Test
    void theTenantComesFromTheUrlOrElseTheMessage() {
        engine.schemas().put("acme", "streets", STREETS);
        String fromAnn = message("{'id': 'a'}").replace("'id': 'm'", "'user': 'ann'");

        send(PATH + "?workspace=acme", fromAnn);
        send(PATH, fromAnn);

        assertThat(Stream.of("acme", "ann", "default").map(tenant -> rowCount(new Scope(tenant, "geo"))))
                .containsExactly(1L, 1L, 0L);
    }

    @Test
    void aNewKeyThatAUsersRowsLack_stopsOnlyTheImportsIntoThatTable() {
        Scope anns = new Scope("ann", "geo");
        String street = message("{'id': 'a', 'length': 1}").replace("'id': 'm'", "'user': 'ann'");
        String query = "{'user': 'ann', 'collection': 'geo', 'query': '{ streets { length } lanes { length } }'}";
        send(PATH, street);
        engine.schemas().put("default", "lanes", STREETS);
        engine.schemas()
                .put(
                        "default",
                        "streets",
                        json(
                                "{'fields': [{'name': 'id'}, {'name': 'length', 'type': 'integer', 'primary_key': true}]}"));

        send(PATH, street.replace("'length': 1", "'length': 2"), street.replace("streets", "lanes"));

        assertThat(post("/api/v1/flow/any/service/rows", query).json().get("data"))
                .isEqualTo(tree("{'streets': [{'length': 1}], 'lanes': [{'length': 1}]}"));
        assertThat(engine.status("ann").rejected())
                .singleElement()
                .asString()
                .contains("Cannot change the key of \"streets\"");

        engine.collections().delete(anns);
        send(PATH, street, street.replace("'length': 1", "'length': 2"));

        assertThat(rowCount(anns)).isEqualTo(2);
    }

    @Test
    void badRowsAreKeptAndCostNoGoodOnes() {
        send(
                PATH,
                message("[{'id': 'a', 'length': 'far'}, {'id': 'b'}, 7, {'id': 'c', 'length': NaN}]"),
                "{'metadata': ",
                message("{'id': 'd'}").replace("streets", "lanes"),
                message("{'id': 'e'}"));

        assertThat(rowCount(GEO)).isEqualTo(2);
        List<RejectedRows> rejected = engine.status("default").rejected();
        assertThat(rejected)
                .extracting(RejectedRows::collection, RejectedRows::schema, RejectedRows::count)
                .containsExactly(
                        tuple("default", "(none)", 1L), tuple("geo", "lanes", 1L), tuple("geo", "streets", 3L));
        assertThat(rejected.getLast().latest())
                .anyMatch(entry -> entry.row().equals(json("{'id':'a','length':'far'}"))
                        && entry.reason().contains("integer"));
        assertThat(notices).anyMatch(line -> line.contains("chestnut status"));
    }

    @Test
    void aNumberTooLongToWriteOutCostsNoRow() {
        send(PATH, message("[{'id': 'a', 'street_name': [1e999999999]}, {'id': 'b'}]"));

        assertThat(rowCount(GEO)).isEqualTo(2);
    }

    @Test
    void aBinaryMessageEndsTheImportAndKeepsWhatCameBefore() {
        try (TestSocket socket = socket(PATH)) {
            socket.send(message("{'id': 'a'}"));
            socket.sendBinary();
            assertThat(socket.closeCode()).isEqualTo(1003);
        }
        server.close();

        assertThat(rowCount(GEO)).isEqualTo(1);
        assertThat(engine.status("default").rejected()).hasSize(1);
    }

    @Test
    void anImportThatBreaksOffKeepsItsRowsAndSaysSo() throws IOException {
        try (Wire wire = new Wire(server)) {
            wire.sendUpgrade(PATH, "localhost");
            assertThat(wire.status()).isEqualTo(101);
            wire.sendFrame(1, json(message("{'id': 'a'}")));
        }

        await().atMost(PATIENCE)
                .until(() -> engine.status("default").rejected().toString().contains("may be missing"));
        await().atMost(PATIENCE).until(() -> rowCount(GEO) == 1);
    }

    /** Far more than the system's buffers hold is sent while the engine stores nothing. */
    @Test
    void aStalledEngineNeverLeavesRowsWithTheClient() {
        CountDownLatch sent = new CountDownLatch(1);
        serve(engineWith("write", arguments -> sent.await()), ServerLimits.DEFAULTS);
        String padding = " ".repeat(60_000);

        try (TestSocket socket = socket(PATH)) {
            assertTimeoutPreemptively(
                    PATIENCE,
                    () -> IntStream.range(0, 110)
                            .forEach(i ->
                                    socket.send(message("{'id': 's" + i % 100 + "', 'length': " + i + "}" + padding))));
            sent.countDown();
            socket.finish();
        }

        assertThat(rowCount(GEO)).isEqualTo(100);
        assertThat(engine.query(GEO, QueryRequest.of("{ streets(where: {id: {eq: \"s9\"}}) { length } }"))
                        .data())
                .hasToString("{streets=[{length=109}]}");
    }

    @Test
    void rowsThatArriveDuringAReplacement_waitAndJoinItsRows() {
        Input file = Input.of(
                "streets.csv",
                new ByteArrayInputStream("id,street_name,length\na,ELM,1\nb,OAK,1".getBytes(StandardCharsets.UTF_8)));
        String padding = " ".repeat(100_000);
        try (TestSocket socket = socket(PATH)) {
            engine.load(GEO, List.of(file), LoadOptions.builder().replace(true).build(), (step, done, total) -> {
                if (notices.isEmpty()) {
                    socket.send(message("{'id': 'b', 'length': 2}" + padding));
                    socket.send(message("{'id': 'c', 'length': 3}"));
                    Awaitility.await().atMost(PATIENCE).until(() -> !notices.isEmpty());
                }
            });
            socket.finish();
        }

        assertThat(engine.query(GEO, QueryRequest.of("{ streets { length } }")).data())
                .hasToString("{streets=[{length=1}, {length=2}, {length=3}]}");
        assertThat(engine.status("default").rejected()).isEmpty();
    }

    @Test
    void aClientsTextCannotStartALineOfTheLog() {
        send(PATH, message("{'id': 'a', 'x\\nERROR \\u001b[2J\\u2028': 1}"));

        assertThat(notices).singleElement().asString().contains("x\\u000aERROR \\u001b[2J\\u2028");
    }

    private void send(String path, String... messages) {
        try (TestSocket socket = socket(path)) {
            Arrays.stream(messages).forEach(socket::send);
            socket.finish();
        }
    }
}
