package dev.chestnut.server.trustgraph;

import dev.chestnut.api.ChestnutException;
import dev.chestnut.server.http.Admission;
import dev.chestnut.server.http.Caller;
import dev.chestnut.server.http.Limits;
import io.javalin.websocket.WsContext;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.eclipse.jetty.websocket.api.Callback;
import org.eclipse.jetty.websocket.api.Session;
import org.eclipse.jetty.websocket.api.StatusCode;
import org.eclipse.jetty.websocket.api.exceptions.MessageTooLargeException;
import org.jspecify.annotations.Nullable;

/**
 * Receives rows from a client that never reads, so that all it can learn is when its close is answered.
 *
 * <p>One thread reads messages into a bounded queue, and stops reading when that is full. Another stores whatever has
 * gathered while it was last storing, so small messages share a write without ever waiting for each other.
 */
final class ImportSocket implements Conversation {
    private static final int QUEUED_CHARACTERS = 2 << 20;
    /** How long a stopping server lets an import stay silent before it takes it for finished. */
    private static final Duration SILENCE = Duration.ofSeconds(3);

    private static final Queued END = new Queued(null, 0);

    private record Queued(@Nullable ImportMessage message, int size) {}

    private final Session session;
    private final Credentials credentials;
    private final @Nullable String workspace;
    private final Importer importer;
    private final Admission admission;
    private final Limits limits;
    private final BlockingQueue<Queued> queue = new LinkedBlockingQueue<>();
    private final Semaphore room = new Semaphore(QUEUED_CHARACTERS);
    private final CompletableFuture<Boolean> stored = new CompletableFuture<>();

    ImportSocket(WsContext socket, Importer importer, Admission admission, Limits limits) {
        this.session = socket.session;
        this.credentials = Credentials.of(socket);
        String named = socket.queryParam("workspace");
        this.workspace = named == null || named.isEmpty() ? null : named;
        this.importer = importer;
        this.admission = admission;
        this.limits = limits;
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
                stored.complete(true);
                room.release(QUEUED_CHARACTERS);
            }
        });
    }

    @Override
    public void onMessage(String text) {
        Caller caller = identify();
        if (caller != null) {
            int size = Math.clamp(text.length(), 1, QUEUED_CHARACTERS);
            room.acquireUninterruptibly(size);
            if (stored.isDone()) {
                room.release(size);
                session.close(StatusCode.SERVER_ERROR, "The import has failed.", Callback.NOOP);
                return;
            }
            queue.add(new Queued(ImportMessage.parse(text, caller, workspace), size));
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
        queue.add(END);
        stored.join();
    }

    private void lose(String reason) {
        Caller caller = identify();
        if (caller != null) {
            queue.add(new Queued(ImportMessage.lost(new Sender(caller, workspace, null), reason), 0));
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
        while (true) {
            Queued first = queue.poll(SILENCE.toMillis(), TimeUnit.MILLISECONDS);
            if (first == null) {
                if (admission.isStopping()) {
                    // Not on this thread, for which onClose waits.
                    Thread.startVirtualThread(
                            () -> session.close(StatusCode.SHUTDOWN, "The server is stopping.", Callback.NOOP));
                }
                continue;
            }
            List<Queued> gathered = new ArrayList<>(List.of(first));
            queue.drainTo(gathered);
            List<ImportMessage> messages = new ArrayList<>();
            for (Queued queued : gathered) {
                if (queued.message() != null) {
                    messages.add(queued.message());
                }
            }
            importer.store(messages);
            room.release(gathered.stream().mapToInt(Queued::size).sum());
            if (messages.size() < gathered.size()) {
                return;
            }
        }
    }
}
