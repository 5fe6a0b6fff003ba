package dev.chestnut.server.trustgraph;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.server.http.Admission;
import dev.chestnut.server.http.Arguments;
import dev.chestnut.server.http.Caller;
import dev.chestnut.server.http.Failures;
import dev.chestnut.server.http.Json;
import dev.chestnut.server.http.Limits;
import java.io.IOException;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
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
    private static final Duration TIME_TO_AUTHENTICATE = Duration.ofSeconds(30);

    private final Session session;
    private final Services services;
    private final Admission admission;
    private final Failures failures;
    private final Limits limits;
    private final Room room;
    private final boolean python;
    private final Semaphore slots = new Semaphore(REQUESTS_AT_ONCE);
    private final CompletableFuture<Boolean> authenticated = new CompletableFuture<>();
    private Credentials credentials;

    MultiplexedSocket(
            Session session,
            Credentials credentials,
            Services services,
            Admission admission,
            Failures failures,
            Limits limits,
            Room room) {
        this.session = session;
        this.services = services;
        this.admission = admission;
        this.failures = failures;
        this.limits = limits;
        this.room = room;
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

    /** Waits while the socket has its fill of requests, which slows a client that sends faster than it is answered. */
    @Override
    public void onMessage(SocketMessage message) {
        slots.acquireUninterruptibly();
        byte[] reply;
        // Nothing waits for the client in here, so one that doesn't read keeps no other out.
        try (Room.Share unused = room.take(message.isLarge() ? message.weight() : 0)) {
            reply = accept(message);
        }
        if (reply != null) {
            slots.release();
            send(reply);
        }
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

    /** Returns the reply, or null if a request has begun that will send its own and give back the slot. */
    private byte @Nullable [] accept(SocketMessage message) {
        Object id = null;
        try {
            Arguments envelope = Arguments.parse(message.text());
            id = envelope.optional("id").orElse(null);
            if (envelope.optional("type").filter("auth"::equals).isPresent()) {
                return authenticate(envelope.optionalText("token").orElse(""));
            }
            start(id, envelope, Math.toIntExact(message.weight()));
            return null;
        } catch (IOException | RuntimeException e) {
            return failure(id, "", e);
        }
    }

    private byte[] authenticate(String token) {
        // A failed attempt counts too: the client must not carry on as whoever it was before.
        credentials = token.isEmpty() ? credentials : credentials.withToken(token);
        try {
            String workspace = credentials.identify().tenant(null);
            session.setMaxTextMessageSize(limits.jsonBytes());
            authenticated.complete(true);
            return Json.bytes(Map.of("type", "auth-ok", "default_workspace", workspace));
        } catch (ChestnutException refusal) {
            return Json.bytes(Map.of("type", "auth-failed", "error", String.valueOf(refusal.getMessage())));
        }
    }

    private void start(@Nullable Object id, Arguments envelope, int weight) {
        Caller caller = credentials.identify();
        String service = envelope.text("service");
        Admission.Ticket ticket = admission.admit(weight);
        Thread.startVirtualThread(() -> {
            try (ticket) {
                send(answer(id, service, caller, envelope));
            } finally {
                slots.release();
            }
        });
    }

    private byte[] answer(@Nullable Object id, String service, Caller caller, Arguments envelope) {
        try {
            Arguments request = envelope.group("request");
            Sender sender = Sender.of(caller, envelope.optionalText("workspace").orElse(null), request);
            byte[] reply = reply(id, "response", services.answer(service, sender, request));
            if (python && reply.length > PYTHON_MESSAGE_BYTES) {
                throw new ChestnutException(
                        ErrorCode.LIMIT_EXCEEDED,
                        "The reply has " + reply.length + " bytes, and this client reads " + PYTHON_MESSAGE_BYTES
                                + " at most. Ask for fewer rows, or use REST.");
            }
            return reply;
        } catch (Throwable thrown) {
            // Errors too: a client that gets no reply waits for ever.
            return failure(id, service, thrown);
        }
    }

    private byte[] failure(@Nullable Object id, String service, Throwable thrown) {
        return reply(id, "error", Services.Failure.of(service, failures.explain(thrown)));
    }

    private static byte[] reply(@Nullable Object id, String kind, Object content) {
        Map<String, @Nullable Object> reply = new LinkedHashMap<>();
        reply.put("id", id);
        reply.put(kind, content);
        reply.put("complete", true);
        return Json.bytes(reply);
    }

    /** Waits until the message has gone, so that replies never pile up for a client that doesn't read. */
    private void send(byte[] json) {
        Callback.Completable sent = new Callback.Completable();
        session.sendText(new String(json, UTF_8), sent);
        boolean arrived = sent.handle((done, clientGone) -> true)
                .completeOnTimeout(false, limits.idle().toMillis(), TimeUnit.MILLISECONDS)
                .join();
        if (!arrived) {
            session.disconnect();
        }
    }
}
