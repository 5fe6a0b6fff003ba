package dev.chestnut.server.trustgraph;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.chestnut.api.Chestnut;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.server.http.Admission;
import dev.chestnut.server.http.Arguments;
import dev.chestnut.server.http.Caller;
import dev.chestnut.server.http.Failures;
import dev.chestnut.server.http.ServerLimits;
import dev.chestnut.server.http.Spool;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.CharBuffer;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.ReentrantLock;
import org.eclipse.jetty.websocket.api.Callback;
import org.eclipse.jetty.websocket.api.Session;
import org.eclipse.jetty.websocket.api.StatusCode;
import org.jspecify.annotations.Nullable;

/** Carries requests for any service, and gives each exactly one reply. It never speaks first. */
final class MultiplexedSocket implements Conversation {
    private static final int REQUESTS_AT_ONCE = 16;
    /** Python's websockets package drops the connection on a larger message, and newer clients then hang. */
    private static final int PYTHON_MESSAGE_BYTES = 1 << 20;

    private static final int STRANGER_MESSAGE_BYTES = 64 << 10;
    private static final int FRAME_CHARACTERS = 16 << 10;
    private static final Duration TIME_TO_AUTHENTICATE = Duration.ofSeconds(30);

    private final Session session;
    private final Services services;
    private final Admission admission;
    private final Failures failures;
    private final ServerLimits limits;
    private final Chestnut chestnut;
    private final boolean python;
    private final Semaphore slots = new Semaphore(REQUESTS_AT_ONCE);
    private final CompletableFuture<Boolean> authenticated = new CompletableFuture<>();
    private final ReentrantLock sending = new ReentrantLock();
    private volatile Credentials credentials;

    MultiplexedSocket(
            Session session,
            Credentials credentials,
            Services services,
            Admission admission,
            Failures failures,
            ServerLimits limits,
            Chestnut chestnut) {
        this.session = session;
        this.services = services;
        this.admission = admission;
        this.failures = failures;
        this.limits = limits;
        this.chestnut = chestnut;
        this.credentials = credentials;
        this.python = String.valueOf(session.getUpgradeRequest().getHeader("User-Agent"))
                .startsWith("Python");
        if (credentials.token().isEmpty() && !credentials.gatekeeper().isOpen()) {
            session.setMaxTextMessageSize(STRANGER_MESSAGE_BYTES);
            Thread.startVirtualThread(this::closeUnlessAuthenticated);
        } else {
            session.setMaxTextMessageSize(limits.jsonBytes());
        }
    }

    /**
     * Returns once the message has been read and admitted, so that each is taken as from whoever the socket was by then.
     * It waits for memory, and while the socket has its fill of requests, which slows a client that sends too fast.
     */
    @Override
    public void onMessage(Spool message) throws IOException {
        long memory = ServerLimits.memoryForJson(message.weight());
        Exchange exchange = new Exchange();
        slots.acquireUninterruptibly();
        Thread.startVirtualThread(() -> {
            // The memory is given back before the reply is sent, so a client that doesn't read keeps no other out.
            try (exchange;
                    Spool reply = chestnut.withMemory(memory, () -> exchange.answer(message))) {
                send(reply);
            }
        });
        exchange.admitted.join();
    }

    @Override
    public void onBinaryMessage() {
        session.close(StatusCode.BAD_DATA, "Send JSON as text.", Callback.NOOP);
    }

    @Override
    public void onError(Throwable cause) {
        // Jetty closes the socket with a status that tells the client why.
    }

    @Override
    public void onClose() {
        authenticated.complete(true);
    }

    private void closeUnlessAuthenticated() {
        if (!authenticated
                .completeOnTimeout(false, TIME_TO_AUTHENTICATE.toSeconds(), TimeUnit.SECONDS)
                .join()) {
            session.close(StatusCode.POLICY_VIOLATION, "This server needs a key.", Callback.NOOP);
        }
    }

    private Spool authenticate(String token) {
        // A failed attempt counts too: the client must not carry on as whoever it was before.
        credentials = token.isEmpty() ? credentials : credentials.withToken(token);
        try {
            String workspace = credentials.identify().tenant(null);
            session.setMaxTextMessageSize(limits.jsonBytes());
            authenticated.complete(true);
            return Spool.of(Map.of("type", "auth-ok", "default_workspace", workspace));
        } catch (ChestnutException refusal) {
            return Spool.of(Map.of("type", "auth-failed", "error", String.valueOf(refusal.getMessage())));
        }
    }

    private static Spool reply(@Nullable Object id, String kind, Object content) {
        Map<String, @Nullable Object> reply = new LinkedHashMap<>();
        reply.put("id", id);
        reply.put(kind, content);
        reply.put("complete", true);
        return Spool.of(reply);
    }

    /** Waits until the message has gone, so that replies never pile up for a client that doesn't read. */
    private void send(Spool reply) {
        sending.lock();
        try {
            long deadline = System.nanoTime() + limits.idle().toNanos();
            Reader text = new InputStreamReader(reply.read(), UTF_8);
            CharBuffer frame = CharBuffer.allocate((int) Math.min(reply.size() + 1, FRAME_CHARACTERS));
            for (boolean last = false; !last; frame.compact()) {
                while (frame.hasRemaining() && !last) {
                    last = text.read(frame) < 0;
                }
                int length = frame.flip().length();
                // A frame is encoded by itself, so it can't end in half a character.
                length -= !last && Character.isHighSurrogate(frame.charAt(length - 1)) ? 1 : 0;
                Callback.Completable sent = new Callback.Completable();
                session.sendPartialText(frame.subSequence(0, length).toString(), last, sent);
                sent.get(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
                frame.position(length);
            }
        } catch (IOException | ExecutionException | TimeoutException | InterruptedException unsent) {
            session.disconnect();
        } finally {
            sending.unlock();
        }
    }

    /** One message, from when it is read until its reply has gone. */
    private final class Exchange implements AutoCloseable {
        private final CompletableFuture<Boolean> admitted = new CompletableFuture<>();
        private Admission.@Nullable Ticket ticket;

        Spool answer(Spool message) {
            Object id = null;
            String service = "";
            try {
                Arguments envelope = Arguments.parse(new String(message.read().readAllBytes(), UTF_8));
                id = envelope.optional("id").orElse(null);
                if (envelope.optional("type").filter("auth"::equals).isPresent()) {
                    return authenticate(envelope.optionalText("token").orElse(""));
                }
                Caller caller = credentials.identify();
                String asked = envelope.text("service");
                ticket = admission.admit();
                admitted.complete(true);
                service = asked;
                Arguments request = envelope.group("request");
                Sender sender =
                        Sender.of(caller, envelope.optionalText("workspace").orElse(null), request);
                return readable(reply(id, "response", services.answer(service, sender, request)));
            } catch (Throwable thrown) {
                // Errors too: a client that gets no reply waits for ever.
                return reply(id, "error", Services.Failure.of(service, failures.explain(thrown)));
            }
        }

        private Spool readable(Spool reply) {
            if (python && reply.size() > PYTHON_MESSAGE_BYTES) {
                reply.close();
                throw new ChestnutException(
                        ErrorCode.LIMIT_EXCEEDED,
                        "The reply has " + reply.size() + " bytes, and this client reads " + PYTHON_MESSAGE_BYTES
                                + " at most. Ask for fewer rows, or use REST.");
            }
            return reply;
        }

        @Override
        public void close() {
            if (ticket != null) {
                ticket.close();
            }
            slots.release();
            admitted.complete(true);
        }
    }
}
