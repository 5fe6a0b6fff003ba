package dev.chestnut.server.trustgraph;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** The server's side of one WebSocket. The next frame is not read until the handler of the last has returned. */
interface Conversation {
    /** Python clients ping well within this, and the others reconnect. */
    Duration IDLE = Duration.ofMinutes(10);

    void onMessage(String text);

    void onBinaryMessage();

    void onError(@Nullable Throwable cause);

    /** Called once, however the socket ends. A client's close is answered when this returns. */
    void onClose();
}
