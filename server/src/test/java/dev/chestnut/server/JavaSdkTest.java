package dev.chestnut.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.chestnut.api.CatchUpRequest;
import dev.chestnut.api.Chestnut;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.CollectionInfo;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.ExportRequest;
import dev.chestnut.api.FieldType;
import dev.chestnut.api.FileFormat;
import dev.chestnut.api.GraphQlNames;
import dev.chestnut.api.IndexDefinition;
import dev.chestnut.api.Input;
import dev.chestnut.api.LoadOptions;
import dev.chestnut.api.LoadReport;
import dev.chestnut.api.MatchFileRequest;
import dev.chestnut.api.MatchRequest;
import dev.chestnut.api.NearestRequest;
import dev.chestnut.api.NewKey;
import dev.chestnut.api.Progress;
import dev.chestnut.api.QueryRequest;
import dev.chestnut.api.QueryResult;
import dev.chestnut.api.ReadOptions;
import dev.chestnut.api.Rejections;
import dev.chestnut.api.Scope;
import dev.chestnut.api.SearchRequest;
import dev.chestnut.api.TableStatus;
import dev.chestnut.api.WriteRequest;
import dev.chestnut.client.ChestnutClient;
import dev.chestnut.runtime.Embedded;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Makes each call on an embedded engine and through the SDK, and expects equal results, types and errors. */
class JavaSdkTest extends ServerTest {
    private static final Scope GEO = new Scope("acme", "geo");
    private static final String PARTS = """
            Id,Name,Cost,Count,Serial,Sold,Made
            1,COPPER PIPE,1.50,3,9007199254740995,true,2024-03-01
            2,BRASS ELBOW,410,,12,false,2023-12-31
            3,"Ünïcode ""色"" 😀",0.000000012,5,13,true,2020-01-01
            """;
    private static final MatchRequest BY_NAME = MatchRequest.of("parts")
            .withOn(List.of(new MatchRequest.Pairing("asked", "name")))
            .withTop(2);

    private Chestnut embedded;
    private Chestnut client;

    @Override
    protected boolean embeds() {
        return true;
    }

    @BeforeEach
    void openBoth() {
        embedded = Embedded.builder()
                .data(folder.resolve("embedded"))
                .notices(line -> {})
                .open();
        client = new ChestnutClient(server.url() + "/", null);
    }

    @AfterEach
    void closeBoth() {
        if (client != null) {
            client.close();
            embedded.close();
        }
    }

    @Test
    void loadsAndReads() throws IOException {
        Path file = Files.writeString(folder.resolve("parts.csv"), PARTS);
        LoadOptions.Builder options =
                LoadOptions.builder().key(List.of("id")).indexes(List.of(new IndexDefinition(List.of("name"), true)));
        same(each ->
                each.load(GEO, List.of(Input.of(file)), options.dryRun(true).build(), Progress.NONE));
        same(each ->
                each.load(GEO, List.of(Input.of(file)), options.dryRun(false).build(), Progress.NONE));

        for (String query : List.of(
                "{ parts { id name cost count serial sold made _id _source } }",
                "{ parts(where: {name: {matches: \"coper pipe\"}}) { name _score } }",
                "{ parts_aggregate(group_by: [\"sold\"]) { key count sum { cost count serial } avg { count } min { made } } }",
                "{ parts(limit: 1) { _cursor } }",
                "{ parts { nme } }",
                "{ parts(limit: -1) { id } }",
                "{")) {
            same(each -> answer(each.query(GEO, QueryRequest.of(query))));
        }
        same(each -> answer(each.query(
                GEO,
                new QueryRequest(
                        "query Q($c: Float) { parts(where: {cost: {gt: $c}}) { id } }", Map.of("c", 1.25), "Q"))));
        same(each -> each.search(GEO, SearchRequest.of("brass elbo").withExplanations()));
        same(each -> each.search(
                GEO,
                SearchRequest.of("pipe")
                        .withWhere(Map.of("cost", Map.of("lt", new BigDecimal("2.0"))))
                        .withRows(0)));
        same(each -> each.embed(IntStream.range(0, 260).mapToObj(i -> "色" + i).toList()).stream()
                .map(Arrays::toString)
                .toList());
        same(each -> each.nearest(GEO, new NearestRequest(embedded.embed(List.of("pipe")), "parts", "name", 2)));
        same(each -> each.match(GEO, BY_NAME, List.of(Map.of("asked", "Copper Pipes"), Map.of("asked", ""))));
        for (FileFormat format : List.of(FileFormat.CSV, FileFormat.JSONL)) {
            same(each -> written(out -> each.export(GEO, ExportRequest.of("parts", format), out)));
            same(each -> written(out -> each.matchFile(
                    GEO,
                    new MatchFileRequest(BY_NAME, ReadOptions.DEFAULTS, format),
                    input("in.csv", "asked\nBrass Elbow\n"),
                    out,
                    Progress.NONE)));
        }
        same(each -> each.status("acme"));
    }

    @Test
    void writesAndManages() {
        same(each -> each.schemas().put("acme", "streets", STREETS));
        same(each -> each.write(
                GEO,
                WriteRequest.of(
                        "streets",
                        List.of(
                                Map.of("id", "a", "length", 1L),
                                Map.of("id", "b", "street_name", List.of(1, "x")),
                                Map.of("length", "far")),
                        "urn:x",
                        true,
                        true)));
        same(each -> each.schemas()
                .put("acme", "streets", STREETS.replace("\"integer\"", "\"integer\", \"indexed\": true")));
        same(each -> {
            each.catchUp(GEO, CatchUpRequest.ALL, Progress.NONE);
            each.collections().put("acme", new CollectionInfo("geo", "Geo", "Places", List.of("uk")));
            each.config().put("acme", "prompt", "a", "1");
            each.config().put("acme", "prompt", "b", "2");
            each.config().delete("acme", "prompt", "a");
            each.rejections().keep(GEO, "streets", List.of(new Rejections.Entry("1", "No row.")));
            return List.of(
                    each.status("acme"),
                    each.collections().list("acme"),
                    each.schemas().list("acme"),
                    each.schemas().definition("acme", "streets"),
                    each.config().types("acme"),
                    each.config().keys("acme", "prompt"),
                    each.config().get("acme", "prompt", "a"),
                    each.config().get("acme", "prompt", "b"));
        });
        same(each -> each.delete(GEO, "streets", Map.of("id", Map.of("eq", "a"))));
        same(each -> each.schemas().deleteRows(GEO, "streets"));
        same(each -> {
            each.rejections().clear(GEO);
            return List.of(
                    each.collections().delete(GEO), each.schemas().delete("acme", "streets"), each.status("acme"));
        });
    }

    @Test
    void failsAlike() {
        same(each -> each.load(GEO, List.of(input("parts.csv", PARTS)), LoadOptions.DEFAULTS, Progress.NONE));

        sameFailure(each -> each.schemas().get("acme", "prts"));
        sameFailure(each -> each.schemas().put("acme", "bad", "{"));
        sameFailure(each -> each.search(GEO, SearchRequest.of("a").withLimit(-1)));
        sameFailure(each -> each.search(new Scope("acme", " "), SearchRequest.of("a")));
        sameFailure(each -> each.delete(GEO, "parts", Map.of("nme", Map.of("eq", "a"))));
        sameFailure(each -> each.write(GEO, WriteRequest.of("parts", List.of(Map.of("count", "many")))));
        sameFailure(each -> each.nearest(GEO, new NearestRequest(List.of(new float[] {1}), "parts", null, 1)));
        sameFailure(each -> each.load(GEO, List.of(input("a.json", "[{")), LoadOptions.DEFAULTS, Progress.NONE));
        sameFailure(each ->
                each.load(GEO, List.of(Input.of(folder.resolve("missing.csv"))), LoadOptions.DEFAULTS, Progress.NONE));
        sameFailure(
                each -> each.export(GEO, ExportRequest.of("prts", FileFormat.CSV), OutputStream.nullOutputStream()));
    }

    @Test
    void progressAndSkippedRowsReachTheCaller() throws IOException {
        Path rejects = folder.resolve("rejects.csv");
        LoadOptions options = LoadOptions.builder()
                .types(Map.of("lot", FieldType.INTEGER))
                .skipBadRows(true)
                .rejects(rejects)
                .build();
        List<Progress.Step> steps = new ArrayList<>();

        LoadReport report = client.load(
                GEO, List.of(input("lots.csv", "lot\n1\n77-B\n")), options, (step, done, total) -> steps.add(step));

        assertThat(report.rejected()).isEqualTo(1);
        assertThat(Files.readString(rejects)).contains("77-B");
        assertThat(steps).contains(Progress.Step.STORING);
    }

    @Test
    void oddNamesStayDataAndNeverCollide() {
        List<String> names = List.of(
                "a/b",
                "-",
                "a%2Fb",
                "a b",
                "a+b",
                ".",
                "..",
                "../../keys",
                "a\\b",
                "a;b",
                "a?b#c&tenant=d",
                "\"'",
                "a\r\nb",
                "a\0b",
                "a",
                "色",
                "😀",
                "色".repeat(256));
        for (String name : names) {
            Scope scope = new Scope(name, name);
            client.schemas().put(name, name, json("{'fields': [{'name': 'id', 'type': 'string'}]}"));
            client.write(scope, WriteRequest.of(name, List.of(Map.of("id", name))));
            client.config().put(name, name, name, name);
        }
        for (String name : names) {
            assertThat(engine.status(name).tables())
                    .extracting(TableStatus::collection, TableStatus::schema, TableStatus::rows)
                    .containsExactly(tuple(name, name, 1L));
            assertThat(client.config().get(name, name, name)).contains(name);
            assertThat(client.schemas().deleteRows(new Scope(name, name), name)).isEqualTo(1);
        }
    }

    @Test
    void keysAreManagedAndTheirRefusalsReachALargeUpload() {
        assertThat(client.keys().required()).isFalse();
        NewKey key = client.keys().create("acme", "reader", true);

        assertThat(client.keys().required()).isTrue();
        assertThat(client.keys().verify(key.token())).contains(key.key());
        assertThat(client.keys().verify("wrong")).isEmpty();
        String large = "name\n" + "ELM CT\n".repeat(3_000_000);
        try (Chestnut reader = new ChestnutClient(server.url().toString(), key.token())) {
            for (int round = 0; round < 5; round++) {
                assertThat(failure(
                                        reader,
                                        each -> each.load(
                                                GEO,
                                                List.of(input("a.csv", large)),
                                                LoadOptions.DEFAULTS,
                                                Progress.NONE))
                                .code())
                        .isEqualTo(ErrorCode.FORBIDDEN);
                assertThat(failure(client, each -> each.search(GEO, SearchRequest.of(large)))
                                .code())
                        .isEqualTo(ErrorCode.UNAUTHENTICATED);
            }
        }
    }

    @Test
    void aServerThatIsDownOrAWrongUrlIsNamed() {
        server.close();

        assertThat(failure(client, each -> each.status("acme"))).hasMessageContaining("Cannot reach " + server.url());
        assertThatThrownBy(() -> new ChestnutClient("localhost:8088", null)).hasMessageContaining("looks like http://");
    }

    /** JSON doesn't say whether a count in the extensions was an int or a long, so they are compared as text. */
    private static List<Object> answer(QueryResult result) {
        return Arrays.asList(result.data(), result.errors(), result.extensions().toString());
    }

    private void same(Function<Chestnut, Object> call) {
        assertThat(call.apply(client)).isEqualTo(call.apply(embedded));
    }

    private void sameFailure(Consumer<Chestnut> call) {
        ChestnutException expected = failure(embedded, call);
        assertThat(failure(client, call))
                .hasMessage(expected.getMessage())
                .extracting("code")
                .isEqualTo(expected.code());
    }

    private static ChestnutException failure(Chestnut chestnut, Consumer<Chestnut> call) {
        return assertThrows(ChestnutException.class, () -> call.accept(chestnut));
    }

    private static List<Object> written(Function<OutputStream, Object> call) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        return List.of(call.apply(out), out.toString(UTF_8));
    }

    private static Input input(String name, String content) {
        return Input.of(name, new ByteArrayInputStream(content.getBytes(UTF_8)));
    }

    @Test
    void graphQlNames_areThoseThatAQueryTakes() {
        engine.schemas().put("default", "road_links", STREETS);
        engine.schemas().put("default", "road-links", json("""
                {'fields': [{'name': 'max speed', 'type': 'integer'}, {'name': 'or', 'type': 'string'},
                            {'name': '_score', 'type': 'string'}]}"""));
        engine.write(Scope.DEFAULT, WriteRequest.of("road-links", List.of(Map.of("max speed", 30, "or", "x"))));

        try (Chestnut remote = new ChestnutClient(server.url().toString(), null)) {
            assertThat(remote.graphQlNames("default"))
                    .isEqualTo(engine.graphQlNames("default"))
                    .hasSize(2)
                    .startsWith(new GraphQlNames(
                            "road-links",
                            "road_links_2",
                            "road_links_2_aggregate",
                            Map.of("max speed", "max_speed", "or", "or", "_score", "_score"),
                            Map.of("max speed", "max_speed", "or", "or_", "_score", "_score"),
                            Map.of("_id", "_id", "_source", "_source", "_score", "_score_2", "_cursor", "_cursor"),
                            List.of()));
            assertThat(remote.query(
                                    Scope.DEFAULT,
                                    QueryRequest.of("{ road_links_2(where: {or_: {eq: \"x\"}}) { max_speed or } }"))
                            .data())
                    .isEqualTo(Map.of("road_links_2", List.of(Map.of("max_speed", 30, "or", "x"))));
            assertThat(remote.graphQlNames("other")).isEmpty();
        }
    }
}
