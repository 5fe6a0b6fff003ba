package dev.chestnut.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.chestnut.api.Chestnut;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.DuplicatesRequest;
import dev.chestnut.api.FileFormat;
import dev.chestnut.api.Input;
import dev.chestnut.api.LoadOptions;
import dev.chestnut.api.MatchFileRequest;
import dev.chestnut.api.MatchRequest;
import dev.chestnut.api.Progress;
import dev.chestnut.api.ReadOptions;
import dev.chestnut.api.Scope;
import dev.chestnut.api.WeightsReport.Source;
import dev.chestnut.client.ChestnutClient;
import dev.chestnut.server.http.ServerLimits;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the server adds to matching and to finding duplicates: keys, and clients that go away. */
class LinkingTest extends ServerTest {
    private static final String COLLECTION = "/v1/collections/default";

    private final CountDownLatch working = new CountDownLatch(1);
    private final CountDownLatch stopped = new CountDownLatch(1);

    @BeforeEach
    void loadPeople() {
        engine.load(Scope.DEFAULT, List.of(people(60)), LoadOptions.DEFAULTS, Progress.NONE);
    }

    @Test
    void readOnlyKey_findsDuplicates_andKeepsNoWeights() {
        String url = server.url().toString();
        try (Chestnut reader = new ChestnutClient(
                        url, engine.keys().create("default", "", true).token());
                Chestnut writer = new ChestnutClient(
                        url, engine.keys().create("default", "", false).token())) {
            assertThat(reader.duplicates(Scope.DEFAULT, DuplicatesRequest.of("people"), Progress.NONE)
                            .summary()
                            .rows())
                    .isEqualTo(60);

            assertThat(weightsFor(reader, 60)).isEqualTo(Source.LEARNED);
            assertThat(weightsFor(writer, 1)).isEqualTo(Source.BUNDLED);
            assertThat(weightsFor(writer, 60)).isEqualTo(Source.LEARNED);
            assertThat(weightsFor(reader, 1)).isEqualTo(Source.KEPT);
        }
    }

    @Test
    void secondFile_needsEvents() {
        String message = request("POST", COLLECTION + "/match-file")
                .upload("in.csv", "name\nx\n", "{'schema': 'people', 'unmatched': 'csv'}")
                .send()
                .error(400, "invalid_request");

        assertThat(message).contains("unmatched", "application/x-ndjson");
    }

    @ParameterizedTest
    @CsvSource({
        "duplicates, duplicates, application/json",
        "duplicates, duplicates, application/x-ndjson",
        "duplicatesFile, duplicates-file, text/csv"
    })
    void clientThatGoesAway_stopsTheWork(String method, String route, String accept)
            throws IOException, InterruptedException {
        serveEndless(method);
        String body = json("{'schema': 'people'}");

        try (Wire wire = Wire.inFlight(server, COLLECTION + "/" + route, body.length(), "Accept: " + accept)) {
            wire.send(body);
            assertThat(working.await(PATIENCE.toSeconds(), TimeUnit.SECONDS)).isTrue();
            assertThat(stopped.getCount()).isOne();
        }

        assertThat(stopped.await(PATIENCE.toSeconds(), TimeUnit.SECONDS)).isTrue();
    }

    @Test
    void interruptedClient_stopsTheServersMatch() throws InterruptedException {
        serveEndless("matchFile");

        try (Chestnut client = new ChestnutClient(server.url().toString(), null)) {
            Progress interrupting =
                    (step, done, total) -> Thread.currentThread().interrupt();
            assertThatThrownBy(() -> client.matchFile(
                            Scope.DEFAULT, request(), people(1), OutputStream.nullOutputStream(), interrupting))
                    .isInstanceOf(ChestnutException.class);
            assertThat(Thread.interrupted()).isTrue();

            assertThat(stopped.await(PATIENCE.toSeconds(), TimeUnit.SECONDS)).isTrue();
        }
    }

    /** The real call, whose first step lasts until the server's own progress refuses to go on. */
    private void serveEndless(String method) {
        serve(
                engineWith(method, arguments -> {
                    Progress ofServer = (Progress) arguments[arguments.length - 1];
                    arguments[arguments.length - 1] = (Progress) (step, done, total) -> {
                        working.countDown();
                        try {
                            await().atMost(PATIENCE).pollInSameThread().until(() -> {
                                ofServer.update(step, done, total);
                                return false;
                            });
                        } catch (ChestnutException gone) {
                            stopped.countDown();
                            throw gone;
                        }
                    };
                }),
                ServerLimits.DEFAULTS);
    }

    private static MatchFileRequest request() {
        return new MatchFileRequest(
                MatchRequest.of("people")
                        .withOn(List.of(
                                new MatchRequest.Pairing("name", "name"), new MatchRequest.Pairing("born", "born"))),
                ReadOptions.DEFAULTS,
                FileFormat.CSV);
    }

    private static Source weightsFor(Chestnut chestnut, int rows) {
        return chestnut.matchFile(
                        Scope.DEFAULT, request(), people(rows), OutputStream.nullOutputStream(), Progress.NONE)
                .weights()
                .source();
    }

    private static Input people(int rows) {
        String csv = IntStream.range(0, rows)
                .mapToObj(n -> Long.toString((n + 7) * 982_451_653L, 36) + "," + (1930 + n) + "-03-14\n")
                .collect(Collectors.joining("", "name,born\n", ""));
        return Input.of("people.csv", new ByteArrayInputStream(csv.getBytes(UTF_8)));
    }
}
