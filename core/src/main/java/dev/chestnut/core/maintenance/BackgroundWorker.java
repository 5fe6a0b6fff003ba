package dev.chestnut.core.maintenance;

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
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;

/** Runs maintenance on a thread of its own, a slice of time for each table in turn. */
public final class BackgroundWorker implements AutoCloseable {
    private static final Duration SLICE = Duration.ofSeconds(20);
    private static final Duration IDLE = Duration.ofSeconds(30);

    /** A sweep reads all of a table's values, so a steady trickle of writes must not start one after another. */
    private static final Duration BETWEEN_SWEEPS = Duration.ofMinutes(10);

    private final Tenants tenants;
    private final Maintenance maintenance;
    private final Consumer<String> notices;
    private final Set<String> woken = ConcurrentHashMap.newKeySet();
    private final Semaphore signal = new Semaphore(0);
    private final Map<TableId, String> failures = new ConcurrentHashMap<>();
    private final Thread thread =
            Thread.ofPlatform().name("chestnut-maintenance").daemon().unstarted(this::run);
    private volatile boolean closed;

    public BackgroundWorker(Tenants tenants, Maintenance maintenance, Consumer<String> notices) {
        this.tenants = tenants;
        this.maintenance = maintenance;
        this.notices = notices;
    }

    public void start() {
        thread.start();
    }

    /** Tells that a tenant may have pending work. */
    public void wake(String tenant) {
        if (woken.add(tenant)) {
            signal.release();
        }
    }

    /** Why the last attempt at a table's work failed, if it did. */
    public Optional<String> failure(TableId table) {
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
            } catch (CancellationException sliceIsOver) {
                failures.remove(table.id());
                wake(tenant);
            } catch (RuntimeException e) {
                String failure = String.valueOf(e.getMessage());
                if (!closed && !failure.equals(failures.put(table.id(), failure))) {
                    notices.accept(
                            "The pending work of \"%s\" will be tried again. %s".formatted(table.name(), failure));
                }
            }
        }
        maintenance.collectGarbage(tenant);
    }

    private void work(TableId id, boolean sweep) {
        Job whole = maintenance.cancellable(Progress.NONE);
        if (sweep) {
            // A sweep can't resume, so it is not limited to a slice.
            maintenance.run(id, whole, Set.of(Task.SWEEP));
        }
        long start = System.nanoTime();
        Job slice = new Job(Progress.NONE, () -> {
            whole.checkpoint();
            if (elapsed(start, SLICE)) {
                throw new CancellationException();
            }
        });
        maintenance.run(id, slice, Set.of(Task.BACKFILL, Task.SPELLING, Task.VECTORS));
    }

    private static boolean elapsed(long sinceNanos, Duration time) {
        return System.nanoTime() - sinceNanos >= time.toNanos();
    }

    /** Cancels all maintenance that can be, this worker's too, without waiting for it. */
    public void stop() {
        closed = true;
        maintenance.cancel();
        signal.release();
    }

    @Override
    public void close() {
        stop();
        Uninterruptibles.joinUninterruptibly(thread);
    }
}
