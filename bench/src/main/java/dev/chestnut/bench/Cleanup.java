package dev.chestnut.bench;

import java.io.Closeable;
import java.io.IOException;

/** Work that is done once: on closing, or when the JVM is told to stop, if that comes first. */
public final class Cleanup implements Closeable {
    private final Closeable work;
    private boolean done;

    private Cleanup(Closeable work) {
        this.work = work;
    }

    public static Cleanup of(Closeable work) {
        Cleanup cleanup = new Cleanup(work);
        Runtime.getRuntime().addShutdownHook(new Thread(cleanup::closeQuietly));
        return cleanup;
    }

    public synchronized boolean isDone() {
        return done;
    }

    @Override
    public synchronized void close() throws IOException {
        if (!done) {
            done = true;
            work.close();
        }
    }

    private void closeQuietly() {
        try {
            close();
        } catch (IOException e) {
            System.err.println(e.getMessage());
        }
    }
}
