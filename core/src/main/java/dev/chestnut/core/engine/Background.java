package dev.chestnut.core.engine;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.chestnut.api.Progress;
import dev.chestnut.core.catalog.TenantView;
import dev.chestnut.core.catalog.Tenants;
import dev.chestnut.core.table.Table;
import dev.chestnut.core.table.TableId;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;

/** Works off owed work on a thread of its own, a slice of time for each table in turn. */
final class Background implements AutoCloseable {
    private static final Duration SLICE = Duration.ofSeconds(20);
    private static final Duration IDLE = Duration.ofSeconds(30);

    /** A sweep reads all of a table's values, so a steady trickle of writes must not start one after another. */
    private static final Duration BETWEEN_SWEEPS = Duration.ofMinutes(10);

    private final Tenants tenants;
    private final Upkeep upkeep;
    private final Consumer<String> notices;
    private final Set<String> woken = ConcurrentHashMap.newKeySet();
    private final Semaphore signal = new Semaphore(0);
    private final Map<TableId, String> failures = new ConcurrentHashMap<>();
    private final Thread thread =
            Thread.ofPlatform().name("chestnut-upkeep").daemon().unstarted(this::run);
    private volatile boolean closed;

    /** Thrown through a step's progress to stop it. */
    private static final class Stop extends RuntimeException {
        private static final long serialVersionUID = 1L;
    }

    Background(Tenants tenants, Upkeep upkeep, Consumer<String> notices) {
        this.tenants = tenants;
        this.upkeep = upkeep;
        this.notices = notices;
    }

    void start() {
        thread.start();
    }

    /** Tells that a tenant may owe work. */
    void wake(String tenant) {
        if (woken.add(tenant)) {
            signal.release();
        }
    }

    /** Why the last attempt at a table's work failed, if it did. */
    Optional<String> failure(TableId table) {
        return Optional.ofNullable(failures.get(table));
    }

    private void run() {
        long lastRound = System.nanoTime() - IDLE.toNanos();
        long lastSweep = System.nanoTime();
        while (!closed) {
            boolean round = elapsed(lastRound, IDLE);
            boolean sweep = round && elapsed(lastSweep, BETWEEN_SWEEPS);
            lastRound = round ? System.nanoTime() : lastRound;
            lastSweep = sweep ? System.nanoTime() : lastSweep;
            try {
                for (String tenant : round ? tenants.names() : List.copyOf(woken)) {
                    woken.remove(tenant);
                    work(tenant, sweep);
                }
            } catch (RuntimeException e) {
                notices.accept("Background work failed, and will be tried again: " + e.getMessage());
            }
            if (Uninterruptibles.tryAcquireUninterruptibly(signal, IDLE)) {
                signal.drainPermits();
            }
        }
    }

    private void work(String tenant, boolean sweep) {
        TenantView view = tenants.view(tenant);
        for (Table table : view.storedTables()) {
            if (closed) {
                return;
            }
            try {
                work(table.id(), sweep);
                failures.remove(table.id());
            } catch (Stop sliceIsOver) {
                failures.remove(table.id());
                wake(tenant);
            } catch (RuntimeException e) {
                String failure = String.valueOf(e.getMessage());
                if (!failure.equals(failures.put(table.id(), failure))) {
                    notices.accept(
                            "The work that \"%s\" owes will be tried again. %s".formatted(table.name(), failure));
                }
            }
        }
        upkeep.collectGarbage(tenant);
    }

    private void work(TableId id, boolean sweep) {
        if (sweep) {
            // A sweep can't resume, so only closing stops it.
            upkeep.sweep(id, () -> stopIf(closed));
        }
        long start = System.nanoTime();
        Progress slice = (step, done, total) -> stopIf(closed || elapsed(start, SLICE));
        upkeep.finishBackfill(id, slice);
        upkeep.finishSpelling(id, slice);
        if (upkeep.owesVectors(id)) {
            upkeep.finishVectors(id, slice);
        }
    }

    private static void stopIf(boolean due) {
        if (due) {
            throw new Stop();
        }
    }

    private static boolean elapsed(long sinceNanos, Duration time) {
        return System.nanoTime() - sinceNanos >= time.toNanos();
    }

    @Override
    public void close() {
        closed = true;
        signal.release();
        Uninterruptibles.joinUninterruptibly(thread);
    }
}
