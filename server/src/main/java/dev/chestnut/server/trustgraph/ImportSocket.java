package dev.chestnut.server.trustgraph;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.chestnut.api.Chestnut;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.server.http.Admission;
import dev.chestnut.server.http.ServerLimits;
import dev.chestnut.server.http.Spool;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import org.eclipse.jetty.websocket.api.Callback;
import org.eclipse.jetty.websocket.api.Session;
import org.eclipse.jetty.websocket.api.StatusCode;
import org.eclipse.jetty.websocket.api.exceptions.MessageTooLargeException;

/**
 * Receives rows from a client that never reads, so that all it can learn is when its close is answered.
 *
 * <p>One thread reads messages into a backlog. Another stores whatever has gathered while it was last storing, so small
 * messages share a write without ever waiting for each other.
 */
final class ImportSocket implements Conversation {
    /** How long a stopping server lets an import stay silent before it takes it for finished. */
    private static final Duration SILENCE = Duration.ofSeconds(3);

    private static final Duration BETWEEN_OFFERS = Duration.ofMillis(500);

    private final Session session;
    private final Credentials credentials;
    private final Sender sender;
    private final Importer importer;
    private final Admission admission;
    private final ServerLimits limits;
    private final Backlog backlog;
    private final Chestnut chestnut;
    private final CompletableFuture<Boolean> stored = new CompletableFuture<>();

    private interface Messages {
        List<String> read() throws IOException;
    }

    /** {@code sender} is who opened the socket, and the workspace that its URL names. */
    ImportSocket(
            Session session,
            Credentials credentials,
            Sender sender,
            Importer importer,
            Admission admission,
            ServerLimits limits,
            Chestnut chestnut)
            throws IOException {
        this.session = session;
        this.credentials = credentials;
        this.sender = sender;
        this.importer = importer;
        this.admission = admission;
        this.limits = limits;
        this.backlog = new Backlog(limits.uploadBytes());
        this.chestnut = chestnut;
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
    public void onMessage(Spool message) throws IOException {
        try {
            credentials.identify();
        } catch (ChestnutException revoked) {
            session.close(StatusCode.POLICY_VIOLATION, "The key is no longer accepted.", Callback.NOOP);
            return;
        }
        if (!addToBacklog(message)) {
            // Slower, but it loses nothing when the backlog has ended or can't be written.
            backlog.end();
            stored.join();
            store(message.weight(), () -> List.of(new String(message.read().readAllBytes(), UTF_8)));
        }
    }

    @Override
    public void onBinaryMessage() {
        report("A message was binary, and ended its import. Send JSON as text.");
        session.close(StatusCode.BAD_DATA, "Send JSON as text.", Callback.NOOP);
    }

    @Override
    public void onError(Throwable cause) {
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

    private boolean addToBacklog(Spool message) {
        try {
            return backlog.add(message);
        } catch (IOException noRoomInTheFile) {
            return false;
        } catch (InterruptedException afterAdding) {
            Thread.currentThread().interrupt();
            return true;
        }
    }

    private void storeUntilEnd() {
        try (backlog) {
            while (!backlog.isFinished()) {
                Backlog.Batch batch = backlog.next(SILENCE);
                if (batch != null) {
                    store(batch.weight(), () -> backlog.take(batch));
                } else if (admission.isStopping() && !backlog.isFinished()) {
                    // Not on this thread, for which onClose waits.
                    Thread.startVirtualThread(
                            () -> session.close(StatusCode.SHUTDOWN, "The server is stopping.", Callback.NOOP));
                }
            }
            importer.finish(admission::isStopping);
        } catch (IOException | UncheckedIOException | OutOfMemoryError e) {
            report("An import lost some of its rows. Importing again is safe. The cause: " + e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** Offers the messages until all are dealt with. They wait outside the memory budget, which others need meanwhile. */
    private void store(long weight, Messages messages) {
        Optional<WaitingMessages> waiting = offer(weight, messages);
        while (waiting.isPresent()) {
            try (WaitingMessages rest = waiting.get()) {
                LockSupport.parkNanos(BETWEEN_OFFERS.toNanos());
                waiting = offer(weight, rest::read);
            }
        }
    }

    /** Reads the messages only once there is memory for them, and returns those that have to wait. */
    private Optional<WaitingMessages> offer(long weight, Messages messages) {
        return chestnut.withMemory(ServerLimits.memoryForJson(weight), () -> {
            try {
                List<String> texts = messages.read();
                int done = importer.store(
                        texts.stream()
                                .map(text -> ImportMessage.parse(text, sender.caller(), sender.workspace()))
                                .toList(),
                        !admission.isStopping());
                return done == texts.size()
                        ? Optional.empty()
                        : Optional.of(new WaitingMessages(texts.subList(done, texts.size())));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
    }

    /** The client can't be told, so this goes among the rejected rows. */
    private void report(String problem) {
        var unused = importer.store(List.of(ImportMessage.lost(sender, problem)), false);
    }
}
