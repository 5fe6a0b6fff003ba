package dev.chestnut.local;

import dev.chestnut.core.port.Pipeline;
import dev.chestnut.core.table.IndexValue;
import dev.chestnut.core.table.TableId;
import dev.chestnut.local.rocks.ValueLog;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One stage's way through the value log. Its place is only recorded once the stage has made its work durable. */
final class LogReader {
    /** The most work that a crash can undo. */
    private static final Duration BETWEEN_COMMITS = Duration.ofSeconds(30);

    private final ValueLog log;
    private final Pipeline.Stage stage;
    private final BiConsumer<TableId, List<IndexValue>> step;
    private final Consumer<TableId> commit;
    private final Map<Long, Lane> lanes = new ConcurrentHashMap<>();

    /** One table's share of the stage. Threads take turns, a chunk at a time. */
    private static final class Lane {
        final Lock lock = new ReentrantLock(true);

        /** How far the stage has come past its recorded place, if it has. */
        volatile ValueLog.@Nullable Place reached;

        long uncommittedSince;
    }

    LogReader(
            ValueLog log, Pipeline.Stage stage, BiConsumer<TableId, List<IndexValue>> step, Consumer<TableId> commit) {
        this.log = log;
        this.stage = stage;
        this.step = step;
        this.commit = commit;
    }

    long backlog(TableId table) {
        Lane lane = lanes.get(table.uid());
        ValueLog.Place reached = lane == null ? null : lane.reached;
        long done = (reached != null ? reached : log.place(table, stage)).values();
        return Math.max(0, log.end(table).values() - done);
    }

    /** Works through what is in the log now, without making it durable at the end. */
    void advance(TableId table, BooleanSupplier stop) {
        advanceTo(table, log.end(table).chunk(), stop);
    }

    private void advanceTo(TableId table, long end, BooleanSupplier stop) {
        boolean more = true;
        while (more && !stop.getAsBoolean()) {
            more = takeChunk(table, end);
        }
    }

    /** Works through what is in the log now. What was done is kept, even if {@code progress} throws. */
    void finish(TableId table, Runnable progress) {
        long end = log.end(table).chunk();
        if (log.place(table, stage).chunk() >= end) {
            return;
        }
        try {
            while (takeChunk(table, end)) {
                progress.run();
            }
            // Another thread's failure may since have undone that work. None can while the lane is held.
            whilePaused(table, () -> {
                advanceTo(table, end, () -> false);
                commit(table, lane(table));
            });
        } finally {
            whilePaused(table, () -> commit(table, lane(table)));
        }
    }

    /** Passes over what is in the log now, if a check made after reading its end says that none of it is needed. */
    void skipAllIf(TableId table, BooleanSupplier needless) {
        if (backlog(table) > 0 && needless.getAsBoolean()) {
            whilePaused(table, () -> {
                ValueLog.Place end = log.end(table);
                if (needless.getAsBoolean()) {
                    lane(table).reached = null;
                    log.acknowledge(table, stage, end);
                }
            });
        }
    }

    /** An action that fails may have cost the stage what it had not committed, so it starts from its recorded place. */
    void whilePaused(TableId table, Runnable action) {
        Lane lane = lane(table);
        lane.lock.lock();
        try {
            action.run();
        } catch (RuntimeException e) {
            lane.reached = null;
            throw e;
        } finally {
            lane.lock.unlock();
        }
    }

    void forget(TableId table) {
        lanes.remove(table.uid());
    }

    /** False if there was no chunk before {@code end} left to take. */
    private boolean takeChunk(TableId table, long end) {
        Lane lane = lane(table);
        lane.lock.lock();
        try {
            ValueLog.Place place = lane.reached;
            if (place == null) {
                place = log.place(table, stage);
                lane.uncommittedSince = System.nanoTime();
            }
            List<IndexValue> values = place.chunk() < end ? log.read(table, place.chunk()) : List.of();
            if (values.isEmpty()) {
                return false;
            }
            // A failure may have cost the stage what it had not committed, so it then starts from its recorded place.
            boolean stepped = false;
            try {
                step.accept(table, values);
                stepped = true;
            } finally {
                lane.reached = stepped ? place.after(values.size()) : null;
            }
            if (System.nanoTime() - lane.uncommittedSince > BETWEEN_COMMITS.toNanos()) {
                commit(table, lane);
            }
            return true;
        } finally {
            lane.lock.unlock();
        }
    }

    private void commit(TableId table, Lane lane) {
        ValueLog.Place reached = lane.reached;
        if (reached != null) {
            try {
                commit.accept(table);
                log.acknowledge(table, stage, reached);
            } finally {
                lane.reached = null;
            }
        }
    }

    private Lane lane(TableId table) {
        return lanes.computeIfAbsent(table.uid(), uid -> new Lane());
    }
}
