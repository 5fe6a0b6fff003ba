package dev.chestnut.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Writer;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** A bare connection to the test's server, for the requests that an HTTP library won't send. */
final class Wire implements AutoCloseable {
    private final Socket socket = new Socket();
    private final BufferedReader in;

    Wire(ChestnutServer server) throws IOException {
        socket.setReceiveBufferSize(4096);
        socket.connect(
                new InetSocketAddress(server.url().getHost(), server.url().getPort()));
        socket.setSoTimeout((int) ServerTest.PATIENCE.toMillis());
        in = new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8));
    }

    /** A request that the server has admitted, and whose body it is waiting for. */
    static Wire inFlight(ChestnutServer server, String path, int length, String... headers) throws IOException {
        Wire wire = new Wire(server);
        List<String> all =
                new ArrayList<>(List.of("Host: localhost", "Expect: 100-continue", "Content-Length: " + length));
        all.addAll(List.of(headers));
        wire.sendHead("POST " + path, all);
        assertThat(wire.status()).isEqualTo(100);
        return wire;
    }

    void sendHead(String methodAndPath, List<String> headers) throws IOException {
        send(methodAndPath + " HTTP/1.1\r\n" + String.join("\r\n", headers) + "\r\n\r\n");
    }

    void sendUpgrade(String path, String host) throws IOException {
        sendHead(
                "GET " + path,
                List.of(
                        "Host: " + host,
                        "Connection: Upgrade",
                        "Upgrade: websocket",
                        "Sec-WebSocket-Version: 13",
                        "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA=="));
    }

    void send(String text) throws IOException {
        socket.getOutputStream().write(text.getBytes(UTF_8));
    }

    /** One WebSocket frame of up to 125 bytes, masked with zeros. */
    void sendFrame(int opcode, String payload) throws IOException {
        socket.getOutputStream()
                .write(new byte[] {(byte) (0x80 | opcode), (byte) (0x80 | payload.length()), 0, 0, 0, 0});
        send(payload);
    }

    /** Reads a reply's head. */
    int status() throws IOException {
        String first = in.readLine();
        for (String line = first; !line.isEmpty(); ) {
            line = in.readLine();
        }
        return Integer.parseInt(first.substring(9, 12));
    }

    /** Whether the server ends the connection within a time. What it sends is dropped. */
    boolean endsWithin(Duration time) throws IOException {
        socket.setSoTimeout((int) time.toMillis());
        try {
            in.transferTo(Writer.nullWriter());
            return true;
        } catch (SocketTimeoutException stillOpen) {
            return false;
        } catch (SocketException reset) {
            return true;
        } finally {
            socket.setSoTimeout((int) ServerTest.PATIENCE.toMillis());
        }
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }
}
