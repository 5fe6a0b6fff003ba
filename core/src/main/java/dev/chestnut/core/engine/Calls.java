package dev.chestnut.core.engine;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.core.spi.Ports;
import dev.chestnut.core.spi.StoreView;
import java.io.UncheckedIOException;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Admits users' calls, and lets closing wait for those in flight: the stores are native, and must outlive them. */
public final class Calls {
    private static final int ATTEMPTS = 20;

    private final Ports ports;
    private final Consumer<String> afterWrite;
    private final ReentrantReadWriteLock inFlight = new ReentrantReadWriteLock();
    private volatile boolean closed;

    Calls(Ports ports, Consumer<String> afterWrite) {
        this.ports = ports;
        this.afterWrite = afterWrite;
    }

    public <T> T read(Supplier<T> call) {
        if (!inFlight.readLock().tryLock()) {
            throw isClosed();
        }
        try {
            if (closed) {
                throw isClosed();
            }
            for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
                try {
                    return ports.coordination().call(call);
                } catch (StoreView.StaleException overtaken) {
                    // Only a read-only process meets this, and its next attempt starts from the writer's latest state.
                }
            }
            throw new ChestnutException(
                    ErrorCode.CONFLICT, "The rows kept changing while they were searched. Try again.");
        } catch (UncheckedIOException e) {
            throw new ChestnutException(
                    ErrorCode.UNAVAILABLE,
                    "Reading or writing failed: " + requireNonNull(e.getCause()).getMessage(),
                    e.getCause());
        } finally {
            inFlight.readLock().unlock();
        }
    }

    @CanIgnoreReturnValue
    <T> T write(Supplier<T> call) {
        if (!ports.writable()) {
            throw new ChestnutException(ErrorCode.FORBIDDEN, "This Chestnut was opened read-only.");
        }
        return read(call);
    }

    /** Runs a call that may leave work pending for the tenant. */
    @CanIgnoreReturnValue
    public <T> T write(String tenant, Supplier<T> call) {
        try {
            return write(call);
        } finally {
            afterWrite.accept(tenant);
        }
    }

    public void change(String tenant, Runnable call) {
        write(tenant, () -> {
            call.run();
            return true;
        });
    }

    /** Refuses new calls and waits for the rest. False if that was done before. */
    synchronized boolean close() {
        if (closed) {
            return false;
        }
        closed = true;
        inFlight.writeLock().lock();
        try {
            return true;
        } finally {
            inFlight.writeLock().unlock();
        }
    }

    private static ChestnutException isClosed() {
        return new ChestnutException(ErrorCode.UNAVAILABLE, "Chestnut has been closed.");
    }
}
