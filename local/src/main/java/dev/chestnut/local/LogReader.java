package dev.chestnut.local;

import dev.chestnut.core.spi.Pipeline;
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

/** Feeds the value log to one stage. The stage's place in the log is only recorded once its work is durable. */
final class LogReader {
    /** The most work that a crash can undo. */
    private static final Duration BETWEEN_COMMITS = Duration.ofSeconds(30);

    /** A turn reads on until it has this much to do. A reload leaves a few values in each chunk, too few to batch. */
    private static final int ENOUGH_VALUES = 256;

    private static final int MAX_CHUNKS_PER_TURN = 64;

    private final ValueLog log;
    private final Pipeline.Stage stage;
    private final BiFunction<TableId, List<IndexValue>, List<IndexValue>> select;
    private final BiConsumer<TableId, List<IndexValue>> step;
    private final Consumer<TableId> commit;
    private final Map<Long, TableProgress> states = new ConcurrentHashMap<>();

    /** The stage's progress in one table. The lock lets one thread work on it at a time. */
    private static final class TableProgress {
        final Lock lock = new ReentrantLock(true);

        /** How far the stage has come past its recorded place, if it has. */
        volatile ValueLog.@Nullable Place reached;

        long uncommittedSince;
    }

    /** @param select picks from a chunk the values that {@code step} is to be given */
    LogReader(
            ValueLog log,
            Pipeline.Stage stage,
            BiFunction<TableId, List<IndexValue>, List<IndexValue>> select,
            BiConsumer<TableId, List<IndexValue>> step,
            Consumer<TableId> commit) {
        this.log = log;
        this.stage = stage;
        this.select = select;
        this.step = step;
        this.commit = commit;
    }

    long backlog(TableId table) {
        long done = place(table).values();
        return Math.max(0, log.end(table).values() - done);
    }

    /** How far the stage has come, whether or not that is durable yet. */
    ValueLog.Place place(TableId table) {
        TableProgress state = states.get(table.uid());
        ValueLog.Place reached = state == null ? null : state.reached;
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
            // Another thread's failure may since have undone that work, so it is repeated under the table's lock.
            whilePaused(table, () -> {
                advanceTo(table, end, () -> false);
                commit(table, state(table));
            });
        } finally {
            whilePaused(table, () -> commit(table, state(table)));
        }
    }

    /** Passes over what is in the log now, if a check made after reading its end says that none of it is needed. */
    void skipAllIf(TableId table, BooleanSupplier needless) {
        if (backlog(table) > 0 && needless.getAsBoolean()) {
            whilePaused(table, () -> {
                ValueLog.Place end = log.end(table);
                if (needless.getAsBoolean()) {
                    state(table).reached = null;
                    log.acknowledge(table, stage, end);
                }
            });
        }
    }

    void whilePaused(TableId table, Runnable action) {
        holding(table, state -> {
            action.run();
            return true;
        });
    }

    /** An action that fails may have cost the stage what it had not committed, so it starts from its recorded place. */
    private boolean holding(TableId table, Predicate<TableProgress> action) {
        TableProgress state = state(table);
        state.lock.lock();
        try {
            return action.test(state);
        } catch (RuntimeException | Error e) {
            state.reached = null;
            throw e;
        } finally {
            state.lock.unlock();
        }
    }

    void forget(TableId table) {
        states.remove(table.uid());
    }

    /** False if there was no chunk before {@code end} left to take. */
    private boolean takeTurn(TableId table, long end) {
        return holding(table, state -> {
            ValueLog.Place place = state.reached;
            if (place == null) {
                place = log.place(table, stage);
                state.uncommittedSince = System.nanoTime();
            }
            ValueLog.Place reached = work(table, place, Math.min(end, place.chunk() + MAX_CHUNKS_PER_TURN));
            if (reached.equals(place)) {
                return false;
            }
            state.reached = reached;
            if (System.nanoTime() - state.uncommittedSince > BETWEEN_COMMITS.toNanos()) {
                commit(table, state);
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
            wanted.addAll(select.apply(table, values));
            place = place.after(values.size());
        }
        if (!wanted.isEmpty()) {
            step.accept(table, wanted);
        }
        return place;
    }

    private void commit(TableId table, TableProgress state) {
        ValueLog.Place reached = state.reached;
        if (reached != null) {
            try {
                commit.accept(table);
                log.acknowledge(table, stage, reached);
            } finally {
                state.reached = null;
            }
        }
    }

    private TableProgress state(TableId table) {
        return states.computeIfAbsent(table.uid(), uid -> new TableProgress());
    }
}
