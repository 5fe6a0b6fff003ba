package dev.chestnut.local;

import dev.chestnut.core.port.Pipeline;
import dev.chestnut.core.table.IndexValue;
import dev.chestnut.core.table.TableId;
import dev.chestnut.local.rocks.ValueLog;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One stage's way through the value log. Its place is only recorded once the stage has made its work durable. */
final class LogReader {
    /** The most work that a crash can undo. */
    private static final Duration BETWEEN_COMMITS = Duration.ofSeconds(30);

    /** A turn reads on until it has this much to do. A reload leaves a few values in each chunk, too few to batch. */
    private static final int ENOUGH_VALUES = 256;

    private static final int MAX_CHUNKS_PER_TURN = 64;

    private final ValueLog log;
    private final Pipeline.Stage stage;
    private final BiFunction<TableId, List<IndexValue>, List<IndexValue>> sift;
    private final BiConsumer<TableId, List<IndexValue>> step;
    private final Consumer<TableId> commit;
    private final Map<Long, Lane> lanes = new ConcurrentHashMap<>();

    /** One table's share of the stage. Threads take turns. */
    private static final class Lane {
        final Lock lock = new ReentrantLock(true);

        /** How far the stage has come past its recorded place, if it has. */
        volatile ValueLog.@Nullable Place reached;

        long uncommittedSince;
    }

    /** @param sift picks from a chunk the values that {@code step} is to be given */
    LogReader(
            ValueLog log,
            Pipeline.Stage stage,
            BiFunction<TableId, List<IndexValue>, List<IndexValue>> sift,
            BiConsumer<TableId, List<IndexValue>> step,
            Consumer<TableId> commit) {
        this.log = log;
        this.stage = stage;
        this.sift = sift;
        this.step = step;
        this.commit = commit;
    }

    long backlog(TableId table) {
        long done = place(table).values();
        return Math.max(0, log.end(table).values() - done);
    }

    /** How far the stage has come, whether or not that is durable yet. */
    ValueLog.Place place(TableId table) {
        Lane lane = lanes.get(table.uid());
        ValueLog.Place reached = lane == null ? null : lane.reached;
        return reached != null ? reached : log.place(table, stage);
    }

    /** Works through what is in the log now, without making it durable at the end. */
    void advance(TableId table, BooleanSupplier stop) {
        advanceTo(table, log.end(table).chunk(), stop);
    }

    private void advanceTo(TableId table, long end, BooleanSupplier stop) {
        boolean more = true;
        while (more && !stop.getAsBoolean()) {
            more = takeTurn(table, end);
        }
    }

    /** Works through what is in the log now. What was done is kept, even if {@code progress} throws. */
    void finish(TableId table, Runnable progress) {
        long end = log.end(table).chunk();
        if (log.place(table, stage).chunk() >= end) {
            return;
        }
        try {
            while (takeTurn(table, end)) {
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

    void whilePaused(TableId table, Runnable action) {
        holding(table, lane -> {
            action.run();
            return true;
        });
    }

    /** An action that fails may have cost the stage what it had not committed, so it starts from its recorded place. */
    private boolean holding(TableId table, Predicate<Lane> action) {
        Lane lane = lane(table);
        lane.lock.lock();
        try {
            return action.test(lane);
        } catch (RuntimeException | Error e) {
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
    private boolean takeTurn(TableId table, long end) {
        return holding(table, lane -> {
            ValueLog.Place place = lane.reached;
            if (place == null) {
                place = log.place(table, stage);
                lane.uncommittedSince = System.nanoTime();
            }
            ValueLog.Place reached = work(table, place, Math.min(end, place.chunk() + MAX_CHUNKS_PER_TURN));
            if (reached.equals(place)) {
                return false;
            }
            lane.reached = reached;
            if (System.nanoTime() - lane.uncommittedSince > BETWEEN_COMMITS.toNanos()) {
                commit(table, lane);
            }
            return true;
        });
    }

    /** Takes one step, and returns how far that brought the stage. */
    private ValueLog.Place work(TableId table, ValueLog.Place from, long end) {
        ValueLog.Place place = from;
        List<IndexValue> wanted = new ArrayList<>();
        while (place.chunk() < end && wanted.size() < ENOUGH_VALUES) {
            List<IndexValue> values = log.read(table, place.chunk());
            if (values.isEmpty()) {
                break;
            }
            wanted.addAll(sift.apply(table, values));
            place = place.after(values.size());
        }
        if (!wanted.isEmpty()) {
            step.accept(table, wanted);
        }
        return place;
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
