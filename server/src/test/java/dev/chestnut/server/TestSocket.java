package dev.chestnut.server;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.URI;
import java.net.http.WebSocket;
import java.nio.ByteBuffer;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/** A WebSocket client that waits for each step. Messages use single quotes for double ones. */
final class TestSocket implements AutoCloseable {
    private final BlockingQueue<String> received = new LinkedBlockingQueue<>();
    private final CompletableFuture<Integer> closed = new CompletableFuture<>();
    private final WebSocket socket;

    TestSocket(URI uri, String... headers) {
        WebSocket.Builder builder = ServerTest.HTTP.newWebSocketBuilder();
        for (int i = 0; i < headers.length; i += 2) {
            builder.header(headers[i], headers[i + 1]);
        }
        socket = builder.buildAsync(uri, new Listener()).join();
    }

    void send(String message) {
        sendVerbatim(ServerTest.json(message), true);
    }

    /** A message, or part of one, with its quotes as they are. */
    void sendVerbatim(String text, boolean last) {
        socket.sendText(text, last).join();
    }

    void sendBinary() {
        socket.sendBinary(ByteBuffer.allocate(1), true).join();
    }

    JsonNode receive() throws InterruptedException {
        String message = received.poll(ServerTest.PATIENCE.toSeconds(), TimeUnit.SECONDS);
        assertThat(message).as("a reply").isNotNull();
        return ServerTest.parse(message);
    }

    JsonNode ask(String message) throws InterruptedException {
        send(message);
        return receive();
    }

    /** Closes as TrustGraph's clients do, waiting for the server's answer. Nothing may have come unasked. */
    void finish() {
        socket.sendClose(WebSocket.NORMAL_CLOSURE, "").join();
        assertThat(closeCode()).isEqualTo(WebSocket.NORMAL_CLOSURE);
        assertThat(received).isEmpty();
    }

    int closeCode() {
        return closed.orTimeout(ServerTest.PATIENCE.toSeconds(), TimeUnit.SECONDS)
                .join();
    }

    @Override
    public void close() {
        socket.abort();
    }

    private final class Listener implements WebSocket.Listener {
        private final StringBuilder message = new StringBuilder();

        @Override
        public CompletionStage<?> onText(WebSocket from, CharSequence part, boolean last) {
            message.append(part);
            if (last) {
                received.add(message.toString());
                message.setLength(0);
            }
            from.request(1);
            return null;
        }

        @Override
        public CompletionStage<?> onClose(WebSocket from, int code, String reason) {
            closed.complete(code);
            return null;
        }

        @Override
        public void onError(WebSocket from, Throwable error) {
            closed.completeExceptionally(error);
        }
    }
}
