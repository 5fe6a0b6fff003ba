package dev.chestnut.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.chestnut.api.Chestnut;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.ExportRequest;
import dev.chestnut.api.FileFormat;
import dev.chestnut.api.QueryRequest;
import dev.chestnut.api.Scope;
import dev.chestnut.api.WriteRequest;
import dev.chestnut.client.ChestnutClient;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The Java client, through a proxy that loses or refuses some of its requests. */
class RetriesTest extends ServerTest {
    private static final WriteRequest NOTE = WriteRequest.of("notes", List.of(Map.of("text", "elm")));
    private static final Fault LOST_REPLY = new Fault(0, "");
    private static final Fault BUSY = new Fault(503, "{'error': {'code': 'unavailable', 'message': 'Busy.'}}");

    private final Queue<Fault> faults = new ConcurrentLinkedQueue<>();
    private final List<String> keys = new CopyOnWriteArrayList<>();
    private HttpServer proxy;
    private Chestnut client;

    private record Fault(int status, String body) {}

    @BeforeEach
    void startProxy() throws IOException {
        engine.schemas().put("default", "notes", json("{'fields': [{'name': 'text'}]}"));
        proxy = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0, "/", this::relay);
        proxy.start();
        client = new ChestnutClient("http://127.0.0.1:" + proxy.getAddress().getPort(), null, null, 2);
    }

    @AfterEach
    void stopProxy() {
        client.close();
        proxy.stop(0);
    }

    @Test
    void eachWriteAddsItsRowsOnce_thoughRepliesAreLost() {
        faults.addAll(List.of(LOST_REPLY, BUSY));

        assertThat(client.write(Scope.DEFAULT, NOTE).stored()).isEqualTo(1);
        client.write(Scope.DEFAULT, NOTE);

        assertThat(keys).hasSize(4).startsWith(keys.getFirst(), keys.getFirst(), keys.getFirst());
        assertThat(rowCount(Scope.DEFAULT)).isEqualTo(2);
    }

    @Test
    void aWriteThatGaveUp_isRepeatedUnderItsKey() {
        faults.addAll(List.of(LOST_REPLY, BUSY, BUSY));

        assertUnavailable(() -> client.write(Scope.DEFAULT, NOTE.withIdempotencyKey("monday")));
        client.write(Scope.DEFAULT, NOTE.withIdempotencyKey("monday"));

        assertThat(rowCount(Scope.DEFAULT)).isEqualTo(1);
    }

    @Test
    void readsAreSentAgain() {
        client.write(Scope.DEFAULT, NOTE);

        faults.add(new Fault(502, "<h1>Bad Gateway</h1>"));
        assertThat(client.status("default").tables()).hasSize(1);
        faults.add(new Fault(200, "{'errors': [{'message': 'Away.', 'extensions': {'code': 'unavailable'}}]}"));
        assertThat(client.query(Scope.DEFAULT, QueryRequest.of("{ notes { text } }"))
                        .data())
                .containsEntry("notes", NOTE.rows());
        faults.add(LOST_REPLY);
        assertThat(export()).isEqualTo(1);
    }

    @Test
    void aDelete_anotherKindOfServer_andAnExportThatHasBegun_getOneAttempt() {
        faults.addAll(List.of(BUSY, new Fault(404, "Not here"), new Fault(200, "{'chunk': 'aWQK'}")));

        assertUnavailable(() -> client.delete(Scope.DEFAULT, "notes", Map.of()));
        assertUnavailable(() -> client.status("default"));
        assertUnavailable(this::export);

        assertThat(keys).hasSize(3);
    }

    @Test
    void aKeyOrALimitThatCannotBeUsed_isRefused() {
        request("POST", "/v1/collections/default/rows")
                .header("Idempotency-Key", "k".repeat(256))
                .body(json("{'schema': 'notes', 'rows': [{'text': 'elm'}]}"))
                .send()
                .error(400, "invalid_request");
        for (String query : List.of("max_rows", "max_rows=", "max_rows=few", "max_rows=1&max_rows=2")) {
            request("DELETE", "/v1/schemas/notes?" + query).send().error(400, "invalid_request");
        }

        assertThat(engine.schemas().list("default")).hasSize(1);
    }

    private long export() {
        return client.export(Scope.DEFAULT, ExportRequest.of("notes", FileFormat.CSV), OutputStream.nullOutputStream());
    }

    private static void assertUnavailable(Runnable call) {
        assertThatExceptionOfType(ChestnutException.class)
                .isThrownBy(call::run)
                .returns(ErrorCode.UNAVAILABLE, ChestnutException::code);
    }

    private void relay(HttpExchange exchange) throws IOException {
        try (exchange) {
            keys.add(String.valueOf(exchange.getRequestHeaders().getFirst("Idempotency-Key")));
            Request request = request(
                            exchange.getRequestMethod(),
                            exchange.getRequestURI().toString())
                    .body(exchange.getRequestBody().readAllBytes());
            for (String name : List.of("Accept", "Content-Type", "Idempotency-Key")) {
                Optional.ofNullable(exchange.getRequestHeaders().getFirst(name))
                        .ifPresent(value -> request.header(name, value));
            }
            Fault fault = faults.poll();
            if (fault == null) {
                Reply reply = request.send();
                answer(exchange, reply.status(), reply.text());
            } else if (fault.equals(LOST_REPLY)) {
                request.send();
            } else {
                answer(exchange, fault.status(), json(fault.body()));
            }
        }
    }

    private static void answer(HttpExchange exchange, int status, String body) throws IOException {
        exchange.sendResponseHeaders(status, 0);
        exchange.getResponseBody().write(body.getBytes(StandardCharsets.UTF_8));
    }
}
