package dev.chestnut.server.trustgraph;

import dev.chestnut.server.http.Json;
import java.util.concurrent.Semaphore;

/** The memory that all sockets share for reading their messages, counted by {@linkplain Json#weight weight}. */
final class Room {
    private final int size;
    private final Semaphore free;

    interface Share extends AutoCloseable {
        @Override
        void close();
    }

    Room(int size) {
        this.size = size;
        this.free = new Semaphore(size, true);
    }

    /** Waits its turn, unless it asks for nothing. What is heavier than the room has it all. */
    Share take(long weight) {
        int share = (int) Math.min(weight, size);
        if (share > 0) {
            free.acquireUninterruptibly(share);
        }
        return () -> free.release(share);
    }
}
