package dev.chestnut.server.trustgraph;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.chestnut.server.http.Spool;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.Set;
import java.util.function.Function;
import org.eclipse.jetty.websocket.api.Callback;
import org.eclipse.jetty.websocket.api.Session;
import org.eclipse.jetty.websocket.core.exception.MessageTooLargeException;
import org.jspecify.annotations.Nullable;

/**
 * Gathers a socket's frames into messages for its conversation. Jetty would gather them on the heap, where a few dozen
 * large ones leave room for nothing else. Public, because Jetty calls it by reflection.
 */
public final class SocketListener implements Session.Listener.AutoDemanding {
    private final Function<Session, Conversation> start;
    private final Set<Session> open;
    private volatile @Nullable Started started;
    private @Nullable Spool arriving;
    private boolean closed;

    private record Started(Session session, Conversation conversation) {}

    /** The socket is in {@code open} for as long as it is. */
    SocketListener(Function<Session, Conversation> start, Set<Session> open) {
        this.start = start;
        this.open = open;
    }

    @Override
    public void onWebSocketOpen(Session session) {
        session.setIdleTimeout(Conversation.IDLE);
        started = new Started(session, start.apply(session));
        open.add(session);
    }

    @Override
    public void onWebSocketPartialText(String part, boolean last) {
        Started socket = requireNonNull(started);
        try (Spool whole = gather(part, last, socket.session().getMaxTextMessageSize())) {
            if (whole != null) {
                socket.conversation().onMessage(whole);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void onWebSocketBinary(ByteBuffer payload, Callback callback) {
        requireNonNull(started).conversation().onBinaryMessage();
        callback.succeed();
    }

    @Override
    public void onWebSocketError(Throwable cause) {
        Started socket = started;
        if (socket != null && open.contains(socket.session())) {
            socket.conversation().onError(cause);
        }
    }

    @Override
    public void onWebSocketClose(int status, @Nullable String reason, Callback callback) {
        Started socket = started;
        if (socket != null && open.remove(socket.session())) {
            socket.conversation().onClose();
        }
        discardUnfinished();
        callback.succeed();
    }

    /** Returns the message once it is whole, for the caller to close. */
    private synchronized @Nullable Spool gather(String part, boolean last, long mostBytes) {
        if (closed) {
            return null;
        }
        Spool message = arriving == null ? new Spool() : arriving;
        arriving = message;
        byte[] bytes = part.getBytes(UTF_8);
        message.write(bytes, 0, bytes.length);
        if (message.size() > mostBytes) {
            throw new MessageTooLargeException("A message may have " + mostBytes + " bytes.");
        }
        arriving = last ? null : message;
        return last ? message : null;
    }

    private synchronized void discardUnfinished() {
        closed = true;
        if (arriving != null) {
            arriving.close();
        }
    }
}
