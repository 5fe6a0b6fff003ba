package dev.chestnut.client;

import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Ends a reply that is still being read when its time is up. The JDK's own timeout stops at the reply's headers. */
final class Deadline implements AutoCloseable {
    private final CompletableFuture<Boolean> passed = new CompletableFuture<>();

    /** @param timeout from now, or null for never */
    Deadline(@Nullable Duration timeout) {
        if (timeout != null) {
            var unused = passed.completeOnTimeout(true, TimeUnit.NANOSECONDS.convert(timeout), TimeUnit.NANOSECONDS);
        }
    }

    InputStream watch(InputStream reply) {
        var unused = passed.thenAccept(late -> {
            try {
                if (late) {
                    reply.close();
                }
            } catch (IOException e) {
                // Its reader is told that it is closed.
            }
        });
        return reply;
    }

    boolean passed() {
        return passed.getNow(false);
    }

    @Override
    public void close() {
        passed.complete(false);
    }
}
