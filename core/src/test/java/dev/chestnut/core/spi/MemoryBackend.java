package dev.chestnut.core.spi;

import com.google.common.collect.Lists;
import dev.chestnut.core.stage.Backend;
import dev.chestnut.core.stage.Stages;
import dev.chestnut.core.table.IndexValue;
import dev.chestnut.core.table.TableId;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Every port on the heap, for tests of the engine's layers. Closing it loses nothing, so it can be started again. Rows
 * are written as they are submitted, and the other stages run only on a thread that awaits them.
 */
public final class MemoryBackend implements Backend {
    private final MemoryCatalog catalog = new MemoryCatalog();
    private final Locks locks = new ProcessLocks();
    private final MemoryRows rows;
    private final MemorySpelling spelling = new MemorySpelling();
    private final MemoryVectors vectors = new MemoryVectors();
    private final Map<List<Object>, Set<IndexValue>> queues = new ConcurrentHashMap<>();
    private final AtomicLong lastVersion = new AtomicLong();

    public MemoryBackend() {
        this(new MemoryRows());
    }

    private MemoryBackend(MemoryRows rows) {
        this.rows = rows;
    }

    /** One whose views see the writes of rows as they happen, as a cluster's do. */
    public static MemoryBackend shared() {
        return new MemoryBackend(new MemoryRows.Shared());
    }

    @Override
    public Catalog catalog() {
        return catalog;
    }

    @Override
    public RowStore rows() {
        return rows;
    }

    @Override
    public SpellingIndex spelling() {
        return spelling;
    }

    @Override
    public VectorIndex vectors() {
        return vectors;
    }

    @Override
    public Locks locks() {
        return locks;
    }

    @Override
    public boolean writable() {
        return true;
    }

    @Override
    public StoreView view() {
        record View(RowReader rows, MemorySpelling spelling, MemoryVectors vectors) implements StoreView {}
        View view = new View(rows.reader(), new MemorySpelling(), new MemoryVectors());
        view.spelling().sets.putAll(spelling.sets);
        view.vectors().sets.putAll(vectors.sets);
        return view;
    }

    @Override
    public Pipeline start(Stages stages) {
        return new MemoryPipeline(stages);
    }

    @Override
    public void close() {}

    private final class MemoryPipeline implements Pipeline, SupportsPausing {
        private final Stages stages;

        MemoryPipeline(Stages stages) {
            this.stages = stages;
        }

        @Override
        public long nextVersion() {
            return lastVersion.incrementAndGet();
        }

        @Override
        public synchronized void submit(RowBatch batch) {
            lastVersion.accumulateAndGet(batch.version(), Math::max);
            stages.rowWriter().write(batch);
            stages.tenants()
                    .view(batch.table().tenant())
                    .generation(batch.table(), batch.generation())
                    .ifPresent(table -> {
                        queue(table.id(), Stage.SPELLING).addAll(table.fuzzyValues(batch.rows()));
                        if (table.vectors() != null) {
                            queue(table.id(), Stage.VECTORS).addAll(table.valuesToEmbed(batch.rows()));
                        }
                    });
        }

        @Override
        public void await(TableId id, Stage stage, Runnable progress) {
            for (List<IndexValue> some : Lists.partition(List.copyOf(queue(id, stage)), 100)) {
                whilePaused(id, () -> {
                    stages.tenants().view(id.tenant()).current(id).ifPresent(table -> {
                        if (stage == Stage.SPELLING) {
                            stages.spellingWriter().write(id, some);
                        } else {
                            stages.embedder().embed(table, some).ifPresent(stages.vectorWriter()::write);
                        }
                    });
                    some.forEach(queue(id, stage)::remove);
                });
                progress.run();
            }
        }

        @Override
        public long backlog(TableId table, Stage stage) {
            return queue(table, stage).size();
        }

        @Override
        public long pendingVectors(TableId table, long enough) {
            return backlog(table, Stage.VECTORS);
        }

        @Override
        public synchronized void whilePaused(TableId table, Runnable action) {
            action.run();
        }

        @Override
        public void drop(TableId table) {
            queues.keySet().removeIf(key -> key.contains(table));
        }

        private Set<IndexValue> queue(TableId table, Stage stage) {
            return queues.computeIfAbsent(List.of(table, stage), key -> ConcurrentHashMap.newKeySet());
        }
    }
}
