package dev.chestnut.local;

import dev.chestnut.api.ChestnutException;
import dev.chestnut.core.spi.Pipeline;
import dev.chestnut.core.spi.RowBatch;
import dev.chestnut.core.spi.SupportsPausing;
import dev.chestnut.core.stage.LiveValues;
import dev.chestnut.core.stage.Stages;
import dev.chestnut.core.table.IndexValue;
import dev.chestnut.core.table.Table;
import dev.chestnut.core.table.TableId;
import dev.chestnut.core.table.VectorSpace;
import dev.chestnut.local.rocks.RocksRowStore;
import dev.chestnut.local.rocks.ValueLog;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Runs the stages in this process. Rows are written as they are submitted, and with them, in the same atomic write,
 * their values for the other stages. Those read that log, each from its own place.
 */
final class LocalPipeline implements Pipeline, SupportsPausing {
    private final Stages stages;
    private final RocksRowStore rows;
    private final ValueLog log;
    private final LogReader spelling;
    private final LogReader vectors;
    private final Map<Long, PendingVectors> pendingVectors = new ConcurrentHashMap<>();
    private final AtomicLong lastVersion;

    /** Spells one batch while the next is being stored. */
    private final ExecutorService speller = Executors.newSingleThreadExecutor(
            Thread.ofPlatform().name("chestnut-spelling").daemon().factory());

    private final Set<TableId> queued = ConcurrentHashMap.newKeySet();
    private volatile boolean closed;

    LocalPipeline(Stages stages, RocksRowStore rows, ValueLog log) {
        this.stages = stages;
        this.rows = rows;
        this.log = log;
        this.lastVersion = new AtomicLong(rows.highestVersion());
        this.spelling = new LogReader(
                log, Stage.SPELLING, (id, values) -> values, this::spell, stages.spellingWriter()::commit);
        this.vectors = new LogReader(
                log,
                Stage.VECTORS,
                this::lackingVectors,
                this::embed,
                id -> current(id).ifPresent(stages.vectorWriter()::commit));
    }

    @Override
    public long nextVersion() {
        long now = ChronoUnit.MICROS.between(Instant.EPOCH, Instant.now());
        return lastVersion.updateAndGet(last -> Math.max(now, last + 1));
    }

    @Override
    public void submit(RowBatch batch) {
        stages.rowWriter().write(batch);
        TableId id = batch.table();
        if (queued.add(id)) {
            speller.execute(() -> spellAhead(id));
        }
    }

    @Override
    public void await(TableId table, Stage stage, Runnable progress) {
        switch (stage) {
            case ROWS -> rows.sync();
            case SPELLING -> {
                spelling.finish(table, progress);
                rows.settle();
                vectors.skipAllIf(
                        table, () -> current(table).filter(this::wantsNoVectors).isPresent());
            }
            case VECTORS -> {
                vectors.finish(table, progress);
                pendingVectors.remove(table.uid());
            }
        }
    }

    @Override
    public long backlog(TableId table, Stage stage) {
        return switch (stage) {
            case ROWS -> 0;
            case SPELLING -> spelling.backlog(table);
            case VECTORS -> vectors.backlog(table);
        };
    }

    @Override
    public long pendingVectors(TableId id, long enough) {
        Table table = current(id).orElse(null);
        VectorSpace space = table == null ? null : table.spaceToFill();
        if (table == null || space == null) {
            return 0;
        }
        ValueLog.Place from = vectors.place(id);
        return pendingVectors
                .compute(
                        id.uid(),
                        (uid, known) -> known != null && known.holdsFor(space, from)
                                ? known
                                : new PendingVectors(
                                        log,
                                        space,
                                        from,
                                        values -> stages.embedder().lacking(table, values)))
                .count(from, enough);
    }

    @Override
    public Pending pending(TableId table, Stage stage) {
        return stage == Stage.ROWS ? values -> values : new LoggedValues(log, table, stage);
    }

    @Override
    public void whilePaused(TableId table, Runnable action) {
        vectors.whilePaused(
                table,
                () -> spelling.whilePaused(table, () -> {
                    action.run();
                    pendingVectors.remove(table.uid());
                    // A loss of power must not keep a value's removal and undo the write that left it without a row.
                    rows.sync();
                }));
    }

    @Override
    public void whileFlushing(TableId table, Runnable action) {
        vectors.whilePaused(table, () -> spelling.whilePaused(table, action));
    }

    @Override
    public void drop(TableId table) {
        whilePaused(table, () -> {
            log.drop(table);
            spelling.forget(table);
            vectors.forget(table);
        });
    }

    private void spellAhead(TableId id) {
        queued.remove(id);
        try {
            spelling.advance(id, () -> closed);
        } catch (ChestnutException stillPending) {
            // Whoever awaits the stage meets the same failure, and reports it.
        }
    }

    private void spell(TableId id, List<IndexValue> values) {
        if (current(id).isPresent()) {
            stages.spellingWriter().write(id, values);
        }
    }

    /** Whether its vectors are off, or it has had nothing but identifiers so far. */
    private boolean wantsNoVectors(Table table) {
        VectorSpace space = table.vectors();
        return space == null || (space.fingerprint() == null && pendingVectors(table.id(), 1) == 0);
    }

    private List<IndexValue> lackingVectors(TableId id, List<IndexValue> values) {
        return current(id)
                .map(table -> stages.embedder().lacking(table, values))
                .orElse(List.of());
    }

    private void embed(TableId id, List<IndexValue> values) {
        List<Table> generations = stages.tenants().view(id.tenant()).generations(id);
        if (!generations.isEmpty()) {
            // The log can be long, and a value whose rows have gone in the meantime is not worth a vector.
            Set<IndexValue> live = LiveValues.among(rows, generations, values);
            stages.embedder().embed(generations.getFirst(), live).ifPresent(stages.vectorWriter()::write);
        }
    }

    private Optional<Table> current(TableId id) {
        return stages.tenants().view(id.tenant()).current(id);
    }

    void close() {
        closed = true;
        speller.close();
    }
}
