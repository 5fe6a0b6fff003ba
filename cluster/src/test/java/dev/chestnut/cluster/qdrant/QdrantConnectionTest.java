package dev.chestnut.cluster.qdrant;

import static dev.chestnut.cluster.qdrant.RecordingServer.HOST;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.core.spi.MemoryCatalog;
import dev.chestnut.core.spi.VectorIndex;
import dev.chestnut.core.table.IndexValue;
import dev.chestnut.core.table.TableId;
import dev.chestnut.core.table.VectorSpace;
import io.grpc.InsecureServerCredentials;
import io.grpc.ServerCredentials;
import io.grpc.Status;
import io.grpc.TlsServerCredentials;
import io.qdrant.client.grpc.Collections.CreateCollection;
import io.qdrant.client.grpc.Collections.Distance;
import io.qdrant.client.grpc.Points.CreateFieldIndexCollection;
import io.qdrant.client.grpc.Points.DeletePoints;
import io.qdrant.client.grpc.Points.FieldType;
import io.qdrant.client.grpc.Points.UpsertPoints;
import java.io.IOException;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.Base64;
import java.util.List;
import javax.net.ssl.KeyManagerFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Settings, keys, TLS and outages. These need no Qdrant. */
class QdrantConnectionTest {
    private static final TableId TABLE = new TableId("t", "c", "s", 1);
    private static final ServerCredentials PLAIN = InsecureServerCredentials.create();
    private static final URI LOCAL = URI.create("http://localhost");

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "http://localhost:6333, localhost:6334, false",
        "http://qdrant/, qdrant:6334, false",
        "HTTPS://db.example.com, db.example.com:6334, true",
        "https://db.example.com:443, db.example.com:443, true",
        "http://[::1]:7000, [::1]:7000, false"
    })
    void theUsualRestUrlLeadsToTheGrpcPort(URI url, String address, boolean tls) {
        QdrantSettings settings = new QdrantSettings(url, "secret", 1, 1, null);

        assertThat(settings.grpcAddress()).hasToString(address);
        assertThat(settings.usesTls()).isEqualTo(tls);
        assertThat(settings.toString()).doesNotContain("secret");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "localhost:6333",
                "qdrant",
                "grpc://a",
                "http://a_b",
                "http://a:70000",
                "http://a/b",
                "http://u:secret@a"
            })
    void aUrlThatCannotWorkIsRefused(String url) {
        assertFails(() -> new QdrantSettings(URI.create(url), null, 1, 1, null), ErrorCode.INVALID_REQUEST, "URL");
    }

    @Test
    void otherSettingsThatCannotWorkAreRefused() throws IOException {
        Path text = Files.writeString(folder.resolve("notes.txt"), "not a certificate");

        assertFails(() -> new QdrantSettings(LOCAL, "secret\nkey", 1, 1, null), ErrorCode.INVALID_REQUEST, "key");
        assertFails(() -> new QdrantSettings(LOCAL, null, 0, 1, null), ErrorCode.INVALID_REQUEST, "replication");
        assertFails(() -> new QdrantSettings(LOCAL, null, 1, 0, null), ErrorCode.INVALID_REQUEST, "shards");
        for (Path bad : List.of(text, folder.resolve("absent.pem"))) {
            assertFails(() -> open("https", 1, null, bad), ErrorCode.INVALID_REQUEST, bad.toString());
        }
    }

    @Test
    void aCollectionIsLaidOutAsSetAndEveryWriteWaits() throws IOException {
        VectorSpace space = new VectorSpace(TABLE, 1, "some/model", null);
        IndexValue oak = new IndexValue("name", List.of("oak"));
        try (RecordingServer server = new RecordingServer(0, PLAIN, null);
                QdrantIndexes indexes = new QdrantIndexes(
                        new QdrantSettings(url("http", server.port()), "", 3, 6, null), new MemoryCatalog())) {
            indexes.vectors().add(space, List.of(new VectorIndex.Entry(oak, new float[] {0, 0, 1, 0})));
            indexes.vectors().remove(space, List.of(oak));

            assertThat(server.received(CreateCollection.class))
                    .singleElement()
                    .returns("rows_t_c_s_4", CreateCollection::getCollectionName)
                    .returns(3, CreateCollection::getReplicationFactor)
                    .returns(6, CreateCollection::getShardNumber)
                    .returns(
                            Distance.Cosine,
                            made -> made.getVectorsConfig().getParams().getDistance());
            assertThat(server.received(CreateFieldIndexCollection.class))
                    .singleElement()
                    .returns("index_name", CreateFieldIndexCollection::getFieldName)
                    .returns(FieldType.FieldTypeKeyword, CreateFieldIndexCollection::getFieldType);
            assertThat(server.received(UpsertPoints.class)).isNotEmpty().allMatch(UpsertPoints::getWait);
            assertThat(server.received(DeletePoints.class)).isNotEmpty().allMatch(DeletePoints::getWait);
        }
    }

    @Test
    void aLimitOfTheServersIsAnOutage_butAVectorOfTheWrongSizeIsNot() throws IOException {
        VectorSpace space = new VectorSpace(TABLE, 1, "some/model", null);
        IndexValue oak = new IndexValue("name", List.of("oak"));
        try (RecordingServer server = new RecordingServer(0, PLAIN, null);
                QdrantIndexes indexes = open("http", server.port(), null, null)) {
            Runnable add = () -> indexes.vectors().add(space, List.of(new VectorIndex.Entry(oak, new float[] {0, 1})));

            server.refuse(
                    CreateCollection.class, Status.INVALID_ARGUMENT.withDescription("Max collections limit reached"));
            assertFails(add, ErrorCode.UNAVAILABLE, "Max collections limit reached");
            server.refuse(
                    UpsertPoints.class, Status.INVALID_ARGUMENT.withDescription("Max points count limit reached"));
            assertFails(add, ErrorCode.UNAVAILABLE, "Max points count limit reached");

            assertThatExceptionOfType(ChestnutException.class)
                    .isThrownBy(() ->
                            indexes.vectors().add(space, List.of(new VectorIndex.Entry(oak, new float[] {0, 0, 1}))))
                    .returns(ErrorCode.INVALID_REQUEST, ChestnutException::code);
        }
    }

    @Test
    void theKeyIsSentAndAWrongOneIsAnOutage() throws IOException {
        try (RecordingServer server = new RecordingServer(0, PLAIN, "right");
                QdrantIndexes right = open("http", server.port(), "right\n", null);
                QdrantIndexes wrong = open("http", server.port(), "secret", null)) {
            assertThat(right.spelling().count(TABLE)).isZero();
            assertUnavailable(wrong, "QDRANT_API_KEY");
        }
    }

    @Test
    void tlsTrustsOnlyTheGivenCertificates() throws Exception {
        Path pem = folder.resolve("server.pem");
        try (RecordingServer server = new RecordingServer(0, selfSigned(pem), null);
                QdrantIndexes trusting = open("https", server.port(), null, pem);
                QdrantIndexes wary = open("https", server.port(), null, null);
                QdrantIndexes plain = open("http", server.port(), null, null)) {
            assertThat(trusting.spelling().count(TABLE)).isZero();
            assertUnavailable(wary, "certif");
            assertUnavailable(plain, "https");
        }
    }

    @Test
    void anOutageIsReportedAndEndsAsSoonAsTheServerIsBack() throws IOException {
        int port;
        try (RecordingServer gone = new RecordingServer(0, PLAIN, null)) {
            port = gone.port();
        }
        try (QdrantIndexes indexes = open("http", port, null, null)) {
            assertUnavailable(indexes, "Cannot reach Qdrant at " + HOST + ":" + port);
            assertThat(indexes.spelling().count(new TableId("t", "c", "s", 0))).isZero();

            try (RecordingServer back = new RecordingServer(port, PLAIN, null)) {
                assertThat(back.port()).isEqualTo(port);
                assertThat(indexes.spelling().count(TABLE)).isZero();
            }
        }
    }

    @Test
    void aFirstProbeThatRunsOutOfTimeIsNoOutage() throws IOException {
        try (RecordingServer server = new RecordingServer(0, PLAIN, null);
                QdrantIndexes indexes = open("http", server.port(), null, null)) {
            server.ignoreNextRequest();

            assertThat(indexes.spelling().count(TABLE)).isZero();
        }
    }

    @Test
    void aServerThatNeverAnswersIsGivenUpOn() throws IOException {
        try (ServerSocket silent = new ServerSocket(0, 1, RecordingServer.ADDRESS);
                QdrantIndexes indexes = open("http", silent.getLocalPort(), null, null)) {
            assertUnavailable(indexes, "did not answer");
        }
    }

    private ServerCredentials selfSigned(Path pem) throws Exception {
        Path store = folder.resolve("server.p12");
        char[] password = "password".toCharArray();
        Process keytool = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "keytool")
                                .toString(),
                        "-genkeypair",
                        "-keyalg",
                        "EC",
                        "-alias",
                        "server",
                        "-dname",
                        "CN=test",
                        "-ext",
                        "san=ip:" + HOST,
                        "-keystore",
                        store.toString(),
                        "-storepass",
                        "password")
                .start();
        assertThat(keytool.waitFor()).isZero();
        KeyStore keys = KeyStore.getInstance(store.toFile(), password);
        Files.writeString(
                pem,
                "-----BEGIN CERTIFICATE-----\n%s\n-----END CERTIFICATE-----\n"
                        .formatted(Base64.getMimeEncoder()
                                .encodeToString(keys.getCertificate("server").getEncoded())));
        KeyManagerFactory managers = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        managers.init(keys, password);
        return TlsServerCredentials.newBuilder()
                .keyManager(managers.getKeyManagers())
                .build();
    }

    private static QdrantIndexes open(String scheme, int port, String key, Path trusted) {
        return new QdrantIndexes(new QdrantSettings(url(scheme, port), key, 1, 1, trusted), new MemoryCatalog());
    }

    private static URI url(String scheme, int port) {
        return URI.create(scheme + "://" + HOST + ":" + port);
    }

    private static void assertUnavailable(QdrantIndexes indexes, String words) {
        assertFails(() -> indexes.spelling().count(TABLE), ErrorCode.UNAVAILABLE, words);
    }

    private static void assertFails(Runnable call, ErrorCode code, String words) {
        assertThatExceptionOfType(ChestnutException.class)
                .isThrownBy(call::run)
                .withMessageContaining(words)
                .withMessageNotContaining("secret")
                .returns(code, ChestnutException::code);
    }
}
