package dev.chestnut.server.v1;

import com.fasterxml.jackson.databind.ObjectWriter;
import dev.chestnut.api.Progress;
import dev.chestnut.server.http.Call;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;

/**
 * A long call's reply, as lines of JSON: any number of {@code progress} and {@code chunk} events, then one
 * {@code result} or {@code error}. A reply that lacks that last line was cut off.
 *
 * <p>The engine only notes its progress. Another thread sends it, so a slow client never holds up a load.
 */
final class EventStream implements Progress, AutoCloseable {
    static final String MEDIA_TYPE = "application/x-ndjson";

    private static final Duration TICK = Duration.ofMillis(100);
    /** A blank line after this many quiet ticks keeps proxies from giving up. */
    private static final int TICKS_PER_HEARTBEAT = 100;

    /** Past this many unsent updates, only each step's latest is kept. */
    private static final int UPDATES_KEPT = 16;

    private static final int CHUNK_BYTES = 48 << 10;

    record Update(Step step, long done, long total) {}

    private final OutputStream out;
    private final ObjectWriter json;
    private final ReentrantLock sending = new ReentrantLock();
    private final Deque<Update> unsent = new ArrayDeque<>();

    private final CountDownLatch finished = new CountDownLatch(1);
    private final OutputStream file = new BufferedOutputStream(new Chunks("chunk"), CHUNK_BYTES);
    private final OutputStream unmatched = new BufferedOutputStream(new Chunks("unmatched_chunk"), CHUNK_BYTES);
    private volatile boolean clientGone;

    EventStream(Call call) throws IOException {
        out = call.output(MEDIA_TYPE);
        json = call.writer();
        call.context().header("X-Accel-Buffering", "no");
        Thread.startVirtualThread(this::tick);
    }

    static boolean isWantedBy(Call call) {
        String accept = call.context().header("Accept");
        return accept != null && accept.contains(MEDIA_TYPE);
    }

    @Override
    public synchronized void update(Step step, long done, long total) {
        if (unsent.size() >= UPDATES_KEPT && unsent.getLast().step() == step) {
            unsent.removeLast();
        }
        unsent.add(new Update(step, done, total));
    }

    /** Where the call writes the file that it makes. */
    OutputStream file() {
        return file;
    }

    /** Where a match writes its second file. */
    OutputStream unmatched() {
        return unmatched;
    }

    /** Known once an event could not be sent. */
    boolean isClientGone() {
        return clientGone;
    }

    void succeed(Object result) throws IOException {
        file.flush();
        unmatched.flush();
        close();
        sendProgress();
        send(Map.of("result", result));
    }

    /** Stops sending progress. Once it returns, only the caller's thread writes to the reply. */
    @Override
    public void close() {
        sending.lock();
        try {
            finished.countDown();
        } finally {
            sending.unlock();
        }
    }

    void send(Map<String, ?> event) throws IOException {
        byte[] line = json.writeValueAsBytes(event);
        sending.lock();
        try {
            out.write(line);
            endLine();
        } finally {
            sending.unlock();
        }
    }

    private void tick() {
        try {
            for (int ticks = 1; !finished.await(TICK.toMillis(), TimeUnit.MILLISECONDS); ticks++) {
                sending.lock();
                try {
                    if (finished.getCount() > 0 && !sendProgress() && ticks % TICKS_PER_HEARTBEAT == 0) {
                        endLine();
                    }
                } finally {
                    sending.unlock();
                }
            }
        } catch (IOException | InterruptedException e) {
            clientGone = true;
        }
    }

    private boolean sendProgress() throws IOException {
        List<Update> updates = takeUnsent();
        for (Update update : updates) {
            send(Map.of("progress", update));
        }
        return !updates.isEmpty();
    }

    private synchronized List<Update> takeUnsent() {
        List<Update> updates = List.copyOf(unsent);
        unsent.clear();
        return updates;
    }

    private void endLine() throws IOException {
        out.write('\n');
        out.flush();
    }

    private final class Chunks extends OutputStream {
        private final String event;

        Chunks(String event) {
            this.event = event;
        }

        @Override
        public void write(int oneByte) throws IOException {
            write(new byte[] {(byte) oneByte}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) throws IOException {
            for (int from = offset; from < offset + length; from += CHUNK_BYTES) {
                send(Map.of(event, Arrays.copyOfRange(bytes, from, Math.min(from + CHUNK_BYTES, offset + length))));
            }
        }
    }
}
