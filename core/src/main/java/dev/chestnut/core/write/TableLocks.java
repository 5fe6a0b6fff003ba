package dev.chestnut.core.write;

import com.google.common.util.concurrent.Striped;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.Scope;
import dev.chestnut.core.catalog.TableEdits;
import dev.chestnut.core.catalog.Tenants;
import dev.chestnut.core.schema.Json;
import dev.chestnut.core.spi.Locks;
import dev.chestnut.core.spi.Ports;
import dev.chestnut.core.table.Table;
import dev.chestnut.core.table.TableId;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.Lock;
import java.util.function.Consumer;

/**
 * Keeps one call from discarding a change that another has acknowledged, in whichever process.
 *
 * <p>A call that discards a whole table, by replacing or deleting it, holds the table's <em>exclusive lock</em>. That
 * goes by name, since the table may not exist yet. Writers don't take it. They look at it before they start, and again
 * once their rows are stored, and are refused if it is held. So the holder sees every change that was acknowledged.
 *
 * <p>A lock expires when its holder dies, or only stalls. A writer that finds a half-filled generation and no lock
 * abandons that generation, so a replacement that has lost its lock can't go on to swap away the writer's rows.
 *
 * <p>Calls that read rows in order to change them, which are updates and deletes, also take <em>turns</em>.
 */
final class TableLocks {
    /** One thread of a process at a time asks for a table's turn, so that the others need not poll the stores. */
    private static final Striped<Lock> QUEUES = Striped.lazyWeakLock(1024);

    private static final Duration WAIT_FOR_TURN = Locks.LIFETIME.multipliedBy(4);
    private static final int LONGEST_PAUSE_MILLIS = 50;

    private final Locks locks;
    private final Tenants tenants;
    private final TableEdits edits;

    TableLocks(Ports ports, Tenants tenants) {
        this.locks = ports.locks();
        this.tenants = tenants;
        this.edits = new TableEdits(tenants, ports.rows());
    }

    /** Takes the exclusive lock, or throws {@code CONFLICT}. */
    Locks.Lock lock(Scope scope, String schema) {
        return locks.tryLock(name(scope, schema)).orElseThrow(() -> locked(schema));
    }

    boolean isLocked(Scope scope, String schema) {
        return locks.isLocked(name(scope, schema));
    }

    /** To be called before a change. */
    void requireUnlocked(Scope scope, String schema) {
        if (isLocked(scope, schema)) {
            throw locked(schema);
        }
    }

    /** Whether what is now stored in a generation will last, or be seen by the next holder of the exclusive lock. */
    boolean isKept(Table table) {
        TableId id = table.id();
        Scope scope = new Scope(id.tenant(), id.collection());
        // A replacement swaps before it unlocks, so the catalog is read after the lock.
        while (!isLocked(scope, id.schema())) {
            List<Table> generations = tenants.view(id.tenant()).generations(id);
            if (generations.size() < 2) {
                return !generations.isEmpty() && generations.getFirst().generation() == table.generation();
            }
            if (!isLocked(scope, id.schema())) {
                edits.abandonReplacement(id, generations.getLast().generation());
            }
        }
        return false;
    }

    /** To be called once a change is stored, and before it is acknowledged. */
    void requireKept(Table table) {
        if (!isKept(table)) {
            throw overtaken(table);
        }
    }

    static ChestnutException overtaken(Table table) {
        return new ChestnutException(
                ErrorCode.CONFLICT,
                "Another call began to replace or delete \"%s\" while this change was being stored. If that call succeeds, the change is lost: make it again afterwards."
                        .formatted(table.name()));
    }

    /** An import's sender can't be told of a conflict. Its messages are offered again for as long as this is thrown. */
    static ChestnutException importMustWait(String schema) {
        return new ChestnutException(
                ErrorCode.UNAVAILABLE,
                "Another call is replacing or deleting \"%s\", and imported rows wait until it has ended."
                        .formatted(schema));
    }

    /** Runs a change in the table's turn. It is given a check, to run before each batch that it submits. */
    void inTurn(TableId table, Consumer<Runnable> change) {
        Lock queue = QUEUES.get(table);
        if (!Uninterruptibles.tryLockUninterruptibly(queue, WAIT_FOR_TURN)) {
            throw busy(table);
        }
        try (Locks.Lock turn = awaitTurn(table)) {
            change.accept(() -> requireHeld(turn, table.schema()));
        } finally {
            queue.unlock();
        }
    }

    static void requireHeld(Locks.Lock lock, String schema) {
        if (!lock.isHeld()) {
            throw new ChestnutException(
                    ErrorCode.UNAVAILABLE,
                    "This call stopped because its lock on \"%s\" could not be renewed. Try again.".formatted(schema));
        }
    }

    private Locks.Lock awaitTurn(TableId table) {
        long start = System.nanoTime();
        while (System.nanoTime() - start < WAIT_FOR_TURN.toNanos()) {
            Optional<Locks.Lock> turn = locks.tryLock("turn/" + table.uid());
            if (turn.isPresent()) {
                return turn.get();
            }
            Uninterruptibles.sleepUninterruptibly(
                    Duration.ofMillis(ThreadLocalRandom.current().nextInt(1, LONGEST_PAUSE_MILLIS)));
        }
        throw busy(table);
    }

    private static ChestnutException busy(TableId table) {
        return new ChestnutException(
                ErrorCode.UNAVAILABLE,
                "Other updates and deletes have kept \"%s\" busy for %s seconds. Try again."
                        .formatted(table.schema(), WAIT_FOR_TURN.toSeconds()));
    }

    ChestnutException locked(String schema) {
        String message =
                "Another call is replacing or deleting \"%s\", so nothing was changed. Try again when it has ended."
                        .formatted(schema);
        return new ChestnutException(
                ErrorCode.CONFLICT,
                !locks.outliveHolders()
                        ? message
                        : message
                                + " If its process has died, the table is free within %s seconds."
                                        .formatted(Locks.LIFETIME.toSeconds()));
    }

    private static String name(Scope scope, String schema) {
        return "table/" + Json.write(List.of(scope.tenant(), scope.collection(), schema));
    }
}
