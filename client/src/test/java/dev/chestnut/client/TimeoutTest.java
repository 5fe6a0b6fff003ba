package dev.chestnut.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Servers that stall. The client's other tests are the server's, which they need. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
final class TimeoutTest {
    private static final String HEADERS = "HTTP/1.1 200 OK\r\nContent-Length: 30\r\n\r\n";

    @ParameterizedTest
    @ValueSource(strings = {"", HEADERS, HEADERS + "{\"tables\": ["})
    void aReplyThatStalls_timesOut(String sent) throws IOException {
        try (ServerSocket server = listen();
                ChestnutClient client = new ChestnutClient(url(server), null, Duration.ofSeconds(2))) {
            CompletableFuture<Socket> connection = answer(server, sent);

            assertThatExceptionOfType(ChestnutException.class)
                    .isThrownBy(() -> client.status("default"))
                    .withMessageContaining("the timeout ran out")
                    .returns(ErrorCode.UNAVAILABLE, ChestnutException::code);
            connection.join().close();
        }
    }

    /** First, since a cold JVM may not even connect within the others' timeout. */
    @Test
    @Order(0)
    void aReplyInTime_isRead() throws IOException {
        try (ServerSocket server = listen();
                ChestnutClient client = new ChestnutClient(url(server), null, Duration.ofMinutes(1))) {
            CompletableFuture<Socket> connection = answer(server, HEADERS + "{\"tables\": [], \"rejected\": []}");

            assertThat(client.status("default").tables()).isEmpty();
            connection.join().close();
        }
    }

    @Test
    void aTimeoutOfZero_isRefused() {
        assertThatExceptionOfType(ChestnutException.class)
                .isThrownBy(() -> new ChestnutClient("http://127.0.0.1:8088", null, Duration.ZERO))
                .returns(ErrorCode.INVALID_REQUEST, ChestnutException::code);
    }

    private static ServerSocket listen() throws IOException {
        return new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
    }

    private static String url(ServerSocket server) {
        return "http://127.0.0.1:" + server.getLocalPort();
    }

    /** Sends a text once the request begins to arrive, and leaves the connection open. */
    private static CompletableFuture<Socket> answer(ServerSocket server, String text) {
        return CompletableFuture.supplyAsync(
                () -> {
                    try {
                        Socket connection = server.accept();
                        assertThat(connection.getInputStream().read()).isEqualTo('G');
                        connection.getOutputStream().write(text.getBytes(UTF_8));
                        return connection;
                    } catch (IOException e) {
                        throw new UncheckedIOException(e);
                    }
                },
                Thread.ofPlatform().daemon()::start);
    }
}
