package dev.chestnut.server.trustgraph;

import dev.chestnut.api.ChestnutException;
import dev.chestnut.server.http.Admission;
import dev.chestnut.server.http.Caller;
import dev.chestnut.server.http.Json;
import dev.chestnut.server.http.Limits;
import io.javalin.websocket.WsContext;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import org.eclipse.jetty.websocket.api.Callback;
import org.eclipse.jetty.websocket.api.Session;
import org.eclipse.jetty.websocket.api.StatusCode;
import org.eclipse.jetty.websocket.api.exceptions.MessageTooLargeException;
import org.jspecify.annotations.Nullable;

/**
 * Receives rows from a client that never reads, so that all it can learn is when its close is answered.
 *
 * <p>One thread reads messages into a backlog, and stops reading when that is full. Another stores whatever has
 * gathered while it was last storing, so small messages share a write without ever waiting for each other.
 */
final class ImportSocket implements Conversation {
    /** How long a stopping server lets an import stay silent before it takes it for finished. */
    private static final Duration SILENCE = Duration.ofSeconds(3);

    private final Session session;
    private final Credentials credentials;
    private final @Nullable String workspace;
    private final Importer importer;
    private final Admission admission;
    private final Limits limits;
    private final Backlog backlog = new Backlog();
    private final Semaphore sharedRoom;
    private final CompletableFuture<Boolean> stored = new CompletableFuture<>();

    /** {@code sharedRoom} counts the {@linkplain Json#weight weight} that all imports together may yet hold as rows. */
    ImportSocket(WsContext socket, Importer importer, Admission admission, Limits limits, Semaphore sharedRoom) {
        this.session = socket.session;
        this.credentials = Credentials.of(socket);
        String named = socket.queryParam("workspace");
        this.workspace = named == null || named.isEmpty() ? null : named;
        this.importer = importer;
        this.admission = admission;
        this.limits = limits;
        this.sharedRoom = sharedRoom;
        session.setIdleTimeout(IDLE);
        session.setMaxTextMessageSize(limits.jsonBytes());
        Admission.Ticket ticket = admission.hold();
        Thread.startVirtualThread(() -> {
            try (ticket) {
                storeUntilEnd();
                importer.finish(admission::isStopping);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            } finally {
                // Should storing have died, the reader must not wait for room.
                backlog.end();
                stored.complete(true);
            }
        });
    }

    @Override
    public void onMessage(String text) {
        Caller caller = identify();
        if (caller != null) {
            add(new Backlog.Message(Json.weight(text), () -> ImportMessage.parse(text, caller, workspace)));
        }
    }

    @Override
    public void onBinaryMessage() {
        lose("A message was binary. Send JSON as text.");
        session.close(StatusCode.BAD_DATA, "Send JSON as text.", Callback.NOOP);
    }

    @Override
    public void onError(@Nullable Throwable cause) {
        if (cause instanceof MessageTooLargeException) {
            lose("A message had over " + limits.jsonBytes() + " bytes, and ended its import. Send fewer rows in each.");
        }
    }

    @Override
    public void onClose() {
        backlog.end();
        stored.join();
    }

    private void lose(String reason) {
        Caller caller = identify();
        if (caller != null) {
            add(new Backlog.Message(0, () -> ImportMessage.lost(new Sender(caller, workspace, null), reason)));
        }
    }

    private void add(Backlog.Message message) {
        if (!backlog.add(message)) {
            // The socket was closed from our side while this message was being read.
            stored.join();
            store(List.of(message));
        }
    }

    private @Nullable Caller identify() {
        try {
            return credentials.identify();
        } catch (ChestnutException revoked) {
            session.close(StatusCode.POLICY_VIOLATION, "The key is no longer accepted.", Callback.NOOP);
            return null;
        }
    }

    private void storeUntilEnd() throws InterruptedException {
        while (!backlog.isFinished()) {
            List<Backlog.Message> gathered = backlog.takeAll(SILENCE);
            if (!gathered.isEmpty()) {
                store(gathered);
            } else if (admission.isStopping() && !backlog.isFinished()) {
                // Not on this thread, for which onClose waits.
                Thread.startVirtualThread(
                        () -> session.close(StatusCode.SHUTDOWN, "The server is stopping.", Callback.NOOP));
            }
        }
    }

    private void store(List<Backlog.Message> messages) {
        int size = Math.min(messages.stream().mapToInt(Backlog.Message::size).sum(), limits.jsonBytes());
        sharedRoom.acquireUninterruptibly(size);
        try {
            importer.store(
                    messages.stream().map(message -> message.parse().get()).toList());
        } finally {
            sharedRoom.release(size);
        }
    }
}
