package dev.chestnut.server.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.chestnut.api.Chestnut;
import dev.chestnut.server.http.Failures;
import dev.chestnut.server.http.Notices;
import io.modelcontextprotocol.modern.McpSchema.ErrorCodes;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Serves MCP to the program that started this one, a message to a line. */
public final class McpStdio {
    private static final int MAX_MESSAGE_BYTES = 4 << 20;
    /** Further requests wait in the pipe. */
    private static final int MAX_IN_FLIGHT = 16;

    private final Protocol protocol;
    private final Reach reach;
    private final OutputStream out;
    private final Semaphore places = new Semaphore(MAX_IN_FLIGHT);
    private volatile boolean clientGone;

    /**
     * @param collection the only one to show, or null for all of the tenant's
     * @param notices hears the details of a fault, which the client is not told
     */
    public McpStdio(
            Chestnut chestnut, String tenant, @Nullable String collection, OutputStream out, Consumer<String> notices) {
        this.protocol = new Protocol(chestnut, new Failures(new Notices(notices)));
        this.reach = new Reach(tenant, collection);
        this.out = out;
    }

    /** Returns when the input has ended and every request in it is answered. */
    public void serve(InputStream input) throws IOException {
        InputStream in = new BufferedInputStream(input);
        try (ExecutorService threads = Executors.newCachedThreadPool()) {
            for (byte[] line = nextLine(in); line != null && !clientGone; line = nextLine(in)) {
                byte[] message = line;
                places.acquireUninterruptibly();
                threads.execute(() -> {
                    try {
                        answer(message).ifPresent(this::send);
                    } finally {
                        places.release();
                    }
                });
            }
        }
    }

    private Optional<Response> answer(byte[] line) {
        if (line.length > MAX_MESSAGE_BYTES) {
            return Optional.of(Response.refusal(
                    null, ErrorCodes.INVALID_REQUEST, "A message may have " + MAX_MESSAGE_BYTES + " bytes."));
        }
        String json = new String(line, UTF_8);
        return json.isBlank() ? Optional.empty() : protocol.answer(json, reach, request -> Optional.empty());
    }

    private synchronized void send(Response response) {
        try {
            out.write(Protocol.bytes(response));
            out.write('\n');
            out.flush();
        } catch (IOException e) {
            clientGone = true;
        }
    }

    /** Null at the end of the input. Of a line that is too long, keeps just enough to tell. */
    private static byte @Nullable [] nextLine(InputStream in) throws IOException {
        ByteArrayOutputStream line = new ByteArrayOutputStream();
        int next = in.read();
        if (next < 0) {
            return null;
        }
        for (; next >= 0 && next != '\n'; next = in.read()) {
            if (line.size() <= MAX_MESSAGE_BYTES) {
                line.write(next);
            }
        }
        return line.toByteArray();
    }
}
