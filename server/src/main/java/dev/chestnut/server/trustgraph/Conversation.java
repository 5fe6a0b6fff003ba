package dev.chestnut.server.trustgraph;

import dev.chestnut.server.http.Spool;
import java.io.IOException;
import java.time.Duration;

/** The server's side of one WebSocket. The next frame is not read until the handler of the last has returned. */
interface Conversation {
    /** Python clients ping well within this, and the others reconnect. */
    Duration IDLE = Duration.ofMinutes(10);

    /** The message lasts until this returns. */
    void onMessage(Spool message) throws IOException;

    void onBinaryMessage();

    void onError(Throwable cause);

    /** Called once, however the socket ends. A client's close is answered when this returns. */
    void onClose();
}
