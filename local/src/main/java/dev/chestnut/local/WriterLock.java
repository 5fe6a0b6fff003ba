package dev.chestnut.local;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;
import org.apache.lucene.util.IOUtils;

/** The right to write to a data folder. The system takes it back if the process dies. */
final class WriterLock implements AutoCloseable {
    /** A file lock is held by the whole process, so its own threads queue here first. */
    private static final Map<Path, Semaphore> IN_PROCESS = new ConcurrentHashMap<>();

    private final Semaphore turn;
    private final FileChannel file;

    private WriterLock(Semaphore turn, FileChannel file) {
        this.turn = turn;
        this.file = file;
    }

    /** Waits as long as it takes, and says so once if it has to. */
    static WriterLock await(DataFolder folder, Consumer<String> notices) throws IOException {
        String waiting = "Waiting for another writer to finish with " + folder.root();
        Semaphore turn = turnOf(folder);
        if (!turn.tryAcquire()) {
            notices.accept(waiting);
            turn.acquireUninterruptibly();
        }
        FileChannel file = null;
        try {
            file = FileChannel.open(folder.lock(), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
            if (file.tryLock() == null) {
                notices.accept(waiting);
                file.lock();
            }
            return new WriterLock(turn, file);
        } catch (IOException | RuntimeException e) {
            IOUtils.closeWhileHandlingException(file);
            turn.release();
            throw e;
        }
    }

    /** Empty if another writer has the folder. */
    static Optional<WriterLock> tryAcquire(DataFolder folder) throws IOException {
        Semaphore turn = turnOf(folder);
        if (!turn.tryAcquire()) {
            return Optional.empty();
        }
        FileChannel file = null;
        boolean held = false;
        try {
            file = FileChannel.open(folder.lock(), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
            held = file.tryLock() != null;
            return held ? Optional.of(new WriterLock(turn, file)) : Optional.empty();
        } finally {
            if (!held) {
                IOUtils.closeWhileHandlingException(file);
                turn.release();
            }
        }
    }

    private static Semaphore turnOf(DataFolder folder) throws IOException {
        return IN_PROCESS.computeIfAbsent(folder.root().toRealPath(), path -> new Semaphore(1, true));
    }

    @Override
    public void close() throws IOException {
        try {
            file.close();
        } finally {
            turn.release();
        }
    }
}
