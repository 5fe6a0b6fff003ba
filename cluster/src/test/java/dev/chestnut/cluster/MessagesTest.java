package dev.chestnut.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.chestnut.api.Chestnut;
import dev.chestnut.api.LoadOptions;
import dev.chestnut.api.Progress;
import dev.chestnut.api.TableStatus;
import dev.chestnut.api.WriteRequest;
import dev.chestnut.cluster.pulsar.PulsarSettings;
import dev.chestnut.cluster.pulsar.Worker;
import dev.chestnut.core.schema.Json;
import dev.chestnut.runtime.Mutations;
import dev.chestnut.runtime.TestModels;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.pulsar.client.api.AuthenticationFactory;
import org.apache.pulsar.client.api.ClientBuilder;
import org.apache.pulsar.client.api.Consumer;
import org.apache.pulsar.client.api.Message;
import org.apache.pulsar.client.api.Producer;
import org.apache.pulsar.client.api.PulsarClient;
import org.apache.pulsar.client.api.SubscriptionInitialPosition;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Another program's view of the topics: what Chestnut sends, and what it makes of what it is sent. */
class MessagesTest extends ClusterTest {
    private static final String STREETS =
            "{'fields': [{'name': 'id', 'primary_key': true}, {'name': 'name', 'indexed': true}, {'name': 'length', 'type': 'integer'}]}";
    private static final String NAMES = "{ streets { name } }";

    private final Map<String, Producer<byte[]>> producers = new HashMap<>();
    private PulsarClient pulsar;

    @BeforeEach
    void connect() throws IOException {
        PulsarSettings settings = Servers.shared().pulsar(null);
        ClientBuilder client = PulsarClient.builder().serviceUrl(settings.url());
        Optional.ofNullable(settings.token()).map(AuthenticationFactory::token).ifPresent(client::authentication);
        pulsar = client.build();
        putSchema("streets", STREETS);
    }

    @AfterEach
    void disconnect() throws IOException {
        pulsar.close();
    }

    @Test
    void ownMessages_haveTheSpecificationsShape_andChangeNothingWhenReplayed() throws IOException {
        Chestnut workers = work(unique, Worker.values());
        Consumer<byte[]> rows = listen(stored("rows-store:default:"));
        Consumer<byte[]> vectors = listen(stored("row-embeddings-store:default:"));

        workers.write(SCOPE, WriteRequest.of("streets", List.of(Map.of("id", "s1", "name", "ELM CT", "length", 410))));

        Message<byte[]> first = rows.receive(1, TimeUnit.MINUTES);
        JsonNode sent = Json.MAPPER.readTree(first.getData());
        assertThat(sent.get("values")).isEqualTo(json("[{'id': 's1', 'name': 'ELM CT', 'length': '410'}]"));
        assertThat(sent.get("schema_name").asText()).isEqualTo("streets");
        assertThat(sent.fieldNames()).toIterable().contains("metadata", "confidence", "source_span");
        assertThat(sent.get("metadata").fieldNames())
                .toIterable()
                .containsExactlyInAnyOrder("id", "root", "metadata", "user", "collection");
        JsonNode embedding = Json.MAPPER
                .readTree(vectors.receive(1, TimeUnit.MINUTES).getData())
                .at("/embeddings/0");
        assertThat(embedding.get("index_value")).isEqualTo(json("['ELM CT']"));
        assertThat(embedding.get("vector")).hasSize(16).isEqualTo(embedding.at("/vectors/0"));

        workers.write(SCOPE, WriteRequest.of("streets", List.of(Map.of("id", "s1", "name", "ASH CT"))));
        replay(first);
        awaitWorkers();
        assertThat(column(NAMES)).containsExactly("ASH CT");

        chestnut.schemas().deleteRows(SCOPE, "streets");
        replay(first);
        awaitWorkers();
        assertThat(column(NAMES)).isEmpty();
    }

    @Test
    void foreignRows_inEitherDialect_areStoredAndFound_andBadOnesShowInStatus() throws IOException {
        work(unique, Worker.values());

        send(stored("rows-store:"), """
                {'metadata': {'id': 'a', 'metadata': [], 'user': 'trustgraph', 'collection': 'default'}, 'schema_name': 'streets',
                 'values': [{'id': 's1', 'name': 'CHESTNUT ST', 'length': 410}, {'id': 's2', 'length': 'long'}], 'confidence': 0.9, 'source_span': null}""");
        send(stored("rows-store:default:"), """
                {'metadata': {'id': 'b', 'root': '', 'collection': 'default'}, 'schema_name': 'streets',
                 'values': [{'id': 's3', 'name': 'MILL RD', 'length': null}]}""");

        eventually().untilAsserted(() -> {
            assertThat(column(NAMES)).containsExactly("CHESTNUT ST", "MILL RD");
            assertThat(ports.vectors().count(table("default", "streets").vectors()))
                    .isEqualTo(2);
            assertThat(found("chestnut street")).first().isEqualTo("CHESTNUT ST");
            assertThat(rejections()).singleElement().asString().contains("\"long\"");
        });
    }

    @Test
    void foreignRowsSentDuringAReplacement_wait_andOutrankItsRows() {
        work(unique, Worker.values());
        putSchema("lanes", STREETS);
        AtomicBoolean sent = new AtomicBoolean();

        chestnut.load(
                SCOPE,
                List.of(file("streets.csv", "id,name,length\ns1,FILE RD,1\ns2,FILE RD,2")),
                LoadOptions.builder().replace(true).build(),
                (step, done, total) -> {
                    if (!sent.getAndSet(true)) {
                        assertThatNoException().isThrownBy(() -> {
                            send(stored("rows-store:default:"), foreign("streets", "{'id': 's2', 'name': 'SENT LN'}"));
                            send(stored("rows-store:default:"), foreign("lanes", "{'id': 'l1'}"));
                        });
                        // The message for another table, which was sent second, is not held up.
                        eventually().until(() -> !column("{ lanes { id } }").isEmpty());
                    }
                });

        eventually().untilAsserted(() -> assertThat(column(NAMES)).containsExactly("FILE RD", "SENT LN"));
        assertThat(rejections()).isEmpty();
    }

    @Test
    void foreignRowsThatWaited_overwriteNoNewerRow_andReviveNoDeletedTable() throws IOException {
        putSchema("lanes", STREETS);
        write("lanes", List.of(Map.of("id", "l0", "name", "OLD LN")));
        Consumer<byte[]> unused = listen(stored("rows-store:default:"));
        send(stored("rows-store:default:"), foreign("lanes", "{'id': 'l1', 'name': 'LATE LN'}"));
        send(
                stored("rows-store:default:"),
                foreign("streets", "{'id': 's1', 'name': 'LATE ST'}, {'id': 's2', 'name': 'OTHER ST'}"));
        write("streets", List.of(Map.of("id", "s1", "name", "NEW ST")));
        chestnut.schemas().deleteRows(SCOPE, "lanes");

        work(unique, Worker.ROW_WRITER);
        awaitWorkers();

        assertThat(column(NAMES)).containsExactly("NEW ST", "OTHER ST");
        assertThat(chestnut.status(TENANT).tables())
                .extracting(TableStatus::schema)
                .containsExactly("streets");
    }

    @Test
    void poisonMessages_areParkedWhereStatusShowsThem_andHoldUpNothing() throws IOException {
        work(unique, Worker.ROW_WRITER);
        String topic = stored("rows-store:default:");

        send(topic, "not JSON");
        send(topic, foreign("stretes", "{'id': 's0'}"));
        send(topic, foreign("streets", "{'id': 's1', 'name': 'ELM CT'}"));

        eventually().untilAsserted(() -> assertThat(rejections()).hasSize(2));
        assertThat(column(NAMES)).containsExactly("ELM CT");
        assertThat(rejections())
                .allMatch(entry -> entry.contains("parked a message in " + stored("rows-parked:default:")))
                .anyMatch(entry -> entry.contains("not JSON"))
                .anyMatch(entry -> entry.contains("There is no schema \"stretes\""));
        assertThat(listen(stored("rows-parked:default:"))
                        .receive(1, TimeUnit.MINUTES)
                        .getData())
                .asString(UTF_8)
                .isEqualTo("not JSON");
    }

    @Test
    void responders_answerEitherDialect_underTheRequestsId() throws IOException {
        write("streets", List.of(Map.of("id", "s1", "name", "ELM CT", "length", 410)));
        work(unique, Worker.ROWS_RESPONDER, Worker.VECTORS_RESPONDER);
        String vector = Json.write(TestModels.letters("ELM CT", 16));

        JsonNode rows = ask(
                "rows:",
                "{'user': 'trustgraph', 'collection': 'default', 'query': '{ streets { length } }', 'variables': null, 'operation_name': null}");
        assertThat(rows.get("error").isNull()).isTrue();
        assertThat(rows.get("data").asText()).isEqualTo("{\"streets\":[{\"length\":410}]}");
        assertThat(ask("rows:default:", "{'collection': 'default', 'query': '{ streets { zip } }'}")
                        .at("/errors/0/message")
                        .asText())
                .contains("zip");
        assertThat(ask("rows:default:", "[]").at("/error/type").asText()).isEqualTo("rows-query-error");

        JsonNode match = ask(
                        "row-embeddings:",
                        "{'user': 'trustgraph', 'schema_name': 'streets', 'index_name': null, 'vectors': [" + vector
                                + "]}")
                .at("/matches/0");
        assertThat(match.get("index_value")).isEqualTo(json("['ELM CT']"));
        assertThat(match.get("score").asDouble()).isCloseTo(1, within(1e-3));
        assertThat(ask("row-embeddings:default:", "{'schema_name': 'lanes', 'limit': 3, 'vector': " + vector + "}"))
                .isEqualTo(json("{'error': null, 'matches': []}"));
        assertThat(ask(
                                "row-embeddings:default:",
                                "{'schema_name': '', 'limit': '3', 'attributes': {}, 'vector': " + vector + "}")
                        .findValuesAsText("text"))
                .containsExactly("ELM CT");
        JsonNode filtered = ask(
                "row-embeddings:default:",
                "{'schema_name': 'streets', 'attributes': {'city': 'Reno'}, 'vector': " + vector + "}");
        assertThat(filtered.at("/error/message").asText()).contains("attributes");
        assertThat(filtered.get("matches")).isEmpty();
        assertThat(ask("row-embeddings:default:", "{'schema_name': 'streets', 'vector': [1, 0]}")
                        .at("/error/type")
                        .asText())
                .isEqualTo("row-embeddings-query-error");
    }

    @ParameterizedTest
    @MethodSource("dev.chestnut.runtime.Mutations#seeds")
    void spoiledMessages_areTakenOrParkedWithAReason_andCostNoOtherItsRows(int seed) throws IOException {
        Mutations dice = new Mutations(seed);
        write("streets", List.of(Map.of("id", "s", "name", "ELM CT")));
        work(unique, Worker.values());
        List<String> sound = new ArrayList<>();

        for (int i = 0; i < 60; i++) {
            boolean older = dice.random().nextBoolean();
            String dialect = older ? "" : "default:";
            String head = "{'metadata': {'id': 'x', 'collection': 'default', %s}, 'schema_name': 'streets', "
                    .formatted(older ? "'user': 'trustgraph', 'metadata': []" : "'root': ''");
            String rows = head + "'values': [{'id': '%s', 'name': '%s', 'length': 7}]}";
            String vectors =
                    head + "'embeddings': [{'index_name': 'name', 'index_value': ['ELM CT'], 'text': 'ELM CT', "
                            + vectorKey(older) + "}]}";
            sound.add("LANE " + i);
            sendSpoiled(dice, stored("rows-store:" + dialect), Map.of(), rows.formatted("odd", "ODD ST"));
            sendSpoiled(dice, stored("row-embeddings-store:" + dialect), Map.of(), vectors);
            send(stored("rows-store:" + dialect), rows.formatted("s" + i, sound.getLast()));
        }

        for (String dialect : List.of("", "default:")) {
            awaitNoBacklog("rows-store:" + dialect);
            awaitNoBacklog("row-embeddings-store:" + dialect);
        }
        assertThat(column("{ streets(limit: 0) { name } }")).containsAll(sound);
        assertThat(chestnut.check(TENANT, Progress.NONE).tables())
                .allMatch(table -> table.faults().isEmpty());
        assertThat(rejections()).hasSizeGreaterThan(40).allSatisfy(MessagesTest::assertClear);
    }

    @ParameterizedTest
    @MethodSource("dev.chestnut.runtime.Mutations#seeds")
    void spoiledRequests_areEachAnsweredOrRefusedWithAReason(int seed) throws IOException {
        Mutations dice = new Mutations(seed);
        write("streets", List.of(Map.of("id", "s", "name", "ELM CT")));
        work(unique, Worker.ROWS_RESPONDER, Worker.VECTORS_RESPONDER);
        String rows =
                "'query': 'query Q($n: Int) { streets(limit: $n) { name } }', 'variables': {'n': 3}, 'operation_name': 'Q'}";
        String search = "'schema_name': 'streets', 'index_name': 'name', 'limit': 3, ";
        Map<String, String> requests = new TreeMap<>(Map.of(
                "rows:", "{'user': 'trustgraph', 'collection': 'default', " + rows,
                "rows:default:", "{'collection': 'default', " + rows,
                "row-embeddings:", "{'user': 'trustgraph', " + search + vectorKey(true) + "}",
                "row-embeddings:default:", "{" + search + vectorKey(false) + "}"));

        for (Map.Entry<String, String> request : requests.entrySet()) {
            int refused = 0;
            try (var replies = listen("non-persistent://chestnut-test/response/" + request.getKey() + unique)) {
                for (int i = 0; i < 80; i++) {
                    String topic = "non-persistent://chestnut-test/request/" + request.getKey() + unique;
                    String spoiled = sendSpoiled(dice, topic, Map.of("id", "r" + i), request.getValue());
                    Message<byte[]> reply = replies.receive(1, TimeUnit.MINUTES);
                    assertThat(reply.getProperty("id")).isEqualTo("r" + i);
                    JsonNode body = Json.MAPPER.readTree(reply.getData());
                    assertClear(spoiled + " gave " + body);
                    refused += body.get("error").isNull() ? 0 : 1;
                }
            }
            assertThat(refused).isBetween(15, 75);
            assertThat(ask(request.getKey(), request.getValue()).toString()).contains("ELM CT");
        }
    }

    private static String vectorKey(boolean olderDialect) {
        String vector = Json.write(TestModels.letters("ELM CT", 16));
        return olderDialect ? "'vectors': [" + vector + "]" : "'vector': " + vector;
    }

    private static void assertClear(String text) {
        assertThat(text).doesNotContain("Exception", "java.", "dev.chestnut", " failed: ");
    }

    @CanIgnoreReturnValue
    private String sendSpoiled(Mutations dice, String topic, Map<String, String> properties, String sound)
            throws IOException {
        String spoiled = dice.spoil(sound.replace('\'', '"'));
        send(topic, properties, spoiled.getBytes(UTF_8));
        return spoiled;
    }

    /** Until every stage has acknowledged all that was sent. */
    private void awaitNoBacklog(String stem) {
        eventually()
                .untilAsserted(() -> assertThat(subscriptions(stem).findValuesAsText("msgBacklog"))
                        .containsOnly("0"));
    }

    /** Until the row writers have acknowledged all that was sent. */
    private void awaitWorkers() {
        eventually()
                .until(() -> subscriptions("rows-store:default:")
                                .at("/rows-write--default--" + unique + "--input/msgBacklog")
                                .asInt(1)
                        == 0);
    }

    private JsonNode subscriptions(String stem) throws IOException {
        URI stats = Servers.shared()
                .pulsar(null)
                .adminUrl()
                .resolve("/admin/v2/persistent/chestnut-test/flow/" + stem + unique + "/stats");
        try (InputStream reply = stats.toURL().openStream()) {
            return Json.MAPPER.readTree(reply).get("subscriptions");
        }
    }

    private List<String> rejections() {
        return chestnut.status(TENANT).rejected().stream()
                .flatMap(table -> table.latest().stream())
                .map(String::valueOf)
                .toList();
    }

    private JsonNode ask(String stem, String request) throws IOException {
        String id = UUID.randomUUID().toString();
        try (var replies = listen("non-persistent://chestnut-test/response/" + stem + unique)) {
            send(
                    "non-persistent://chestnut-test/request/" + stem + unique,
                    Map.of("id", id),
                    request.replace('\'', '"').getBytes(UTF_8));
            Message<byte[]> reply = replies.receive(1, TimeUnit.MINUTES);
            assertThat(reply.getProperty("id")).isEqualTo(id);
            return Json.MAPPER.readTree(reply.getData());
        }
    }

    private Consumer<byte[]> listen(String topic) throws IOException {
        return pulsar.newConsumer()
                .topic(topic)
                .subscriptionName("test")
                .subscriptionInitialPosition(SubscriptionInitialPosition.Earliest)
                .subscribe();
    }

    private void replay(Message<byte[]> message) throws IOException {
        send(message.getTopicName(), message.getProperties(), message.getData());
    }

    private void send(String topic, String text) throws IOException {
        send(topic, Map.of(), text.replace('\'', '"').getBytes(UTF_8));
    }

    private void send(String topic, Map<String, String> properties, byte[] body) throws IOException {
        if (!producers.containsKey(topic)) {
            producers.put(
                    topic,
                    pulsar.newProducer().topic(topic).enableBatching(false).create());
        }
        producers.get(topic).newMessage().properties(properties).value(body).send();
    }

    private String stored(String stem) {
        return "persistent://chestnut-test/flow/" + stem + unique;
    }

    private static String foreign(String schema, String rows) {
        return "{'metadata': {'id': 'x', 'collection': 'default'}, 'schema_name': '%s', 'values': [%s]}"
                .formatted(schema, rows);
    }

    private static JsonNode json(String text) throws IOException {
        return Json.MAPPER.readTree(text.replace('\'', '"'));
    }
}
