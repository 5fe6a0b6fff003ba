package dev.chestnut.server.trustgraph;

import dev.chestnut.api.ChestnutException;
import dev.chestnut.server.http.Admission;
import dev.chestnut.server.http.Caller;
import dev.chestnut.server.http.Json;
import dev.chestnut.server.http.Limits;
import io.javalin.websocket.WsContext;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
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
 * <p>One thread reads messages into a backlog. Another stores whatever has gathered while it was last storing, so small
 * messages share a write without ever waiting for each other.
 */
final class ImportSocket implements Conversation {
    /** How long a stopping server lets an import stay silent before it takes it for finished. */
    private static final Duration SILENCE = Duration.ofSeconds(3);

    private final Session session;
    private final Credentials credentials;
    private final Caller caller;
    private final @Nullable String workspace;
    private final Importer importer;
    private final Admission admission;
    private final Limits limits;
    private final Backlog backlog;
    private final Semaphore sharedRoom;
    private final CompletableFuture<Boolean> stored = new CompletableFuture<>();

    /** {@code sharedRoom} counts the {@linkplain Json#weight weight} that all imports together may yet hold as rows. */
    ImportSocket(WsContext socket, Importer importer, Admission admission, Limits limits, Semaphore sharedRoom)
            throws IOException {
        this.session = socket.session;
        this.credentials = Credentials.of(socket);
        this.caller = Objects.requireNonNull(socket.attribute(Caller.class.getName()));
        String named = socket.queryParam("workspace");
        this.workspace = named == null || named.isEmpty() ? null : named;
        this.importer = importer;
        this.admission = admission;
        this.limits = limits;
        this.backlog = new Backlog(limits.uploadBytes());
        this.sharedRoom = sharedRoom;
        session.setIdleTimeout(IDLE);
        session.setMaxTextMessageSize(limits.jsonBytes());
        Admission.Ticket ticket = admission.hold();
        Thread.startVirtualThread(() -> {
            try (ticket) {
                storeUntilEnd();
            } finally {
                stored.complete(true);
            }
        });
    }

    @Override
    public void onMessage(String text) {
        try {
            credentials.identify();
        } catch (ChestnutException revoked) {
            session.close(StatusCode.POLICY_VIOLATION, "The key is no longer accepted.", Callback.NOOP);
            return;
        }
        try {
            if (!backlog.add(text)) {
                storeAfterBacklog(text);
            }
        } catch (IOException noRoomInTheFile) {
            storeAfterBacklog(text);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    public void onBinaryMessage() {
        report("A message was binary, and ended its import. Send JSON as text.");
        session.close(StatusCode.BAD_DATA, "Send JSON as text.", Callback.NOOP);
    }

    @Override
    public void onError(@Nullable Throwable cause) {
        report(
                cause instanceof MessageTooLargeException
                        ? "A message had over " + limits.jsonBytes()
                                + " bytes, and ended its import. Send fewer rows in each."
                        : "An import's connection broke, so its last rows may be missing. Importing again is safe.");
    }

    @Override
    public void onClose() {
        backlog.end();
        stored.join();
    }

    /** Slower, but it loses nothing when the backlog has ended or can't be written. */
    private void storeAfterBacklog(String text) {
        backlog.end();
        stored.join();
        store(List.of(text));
    }

    private void storeUntilEnd() {
        try (backlog) {
            while (!backlog.isFinished()) {
                List<String> gathered = backlog.take(SILENCE);
                if (!gathered.isEmpty()) {
                    store(gathered);
                } else if (admission.isStopping() && !backlog.isFinished()) {
                    // Not on this thread, for which onClose waits.
                    Thread.startVirtualThread(
                            () -> session.close(StatusCode.SHUTDOWN, "The server is stopping.", Callback.NOOP));
                }
            }
            importer.finish(admission::isStopping);
        } catch (IOException | OutOfMemoryError e) {
            report("An import lost some of its rows. Importing again is safe. The cause: " + e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void store(List<String> messages) {
        int weight = (int) Math.min(messages.stream().mapToLong(Json::weight).sum(), limits.jsonBytes());
        sharedRoom.acquireUninterruptibly(weight);
        try {
            importer.store(messages.stream()
                    .map(text -> ImportMessage.parse(text, caller, workspace))
                    .toList());
        } finally {
            sharedRoom.release(weight);
        }
    }

    /** The client can't be told, so this goes among the rejected rows. */
    private void report(String problem) {
        importer.store(List.of(ImportMessage.lost(new Sender(caller, workspace, null), problem)));
    }
}
