package dev.chestnut.core.query;

import com.google.common.base.Throwables;
import com.google.common.collect.Lists;
import com.google.common.util.concurrent.Futures;
import com.google.common.util.concurrent.UncheckedExecutionException;
import dev.chestnut.core.read.MemoryBudget;
import dev.chestnut.core.read.PackedTexts;
import dev.chestnut.core.read.RowWidths;
import dev.chestnut.core.read.TextColumn;
import dev.chestnut.core.spi.RowReader;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One pass over a table that reads some fields of every row into columns, on several cores. */
final class ColumnReader {
    private static final int ROWS_OF_A_STEP = 1024;
    private static final int BYTES_OF_A_STEP = 1 << 18;
    private static final int TRIAL_TEXTS = 50_000;

    /** Each thread gathers its own copy of the distinct texts. */
    private static final int MOST_THREADS = 4;

    /** @param ids empty if they were not asked for */
    record Columns(PackedTexts ids, List<TextColumn> texts) {}

    private final MemoryBudget.Reservation memory = MemoryBudget.current();
    private final Access.Source source;
    private final List<String> storages;
    private final boolean withIds;
    private final long room;
    private long taken;
    private volatile boolean stopped;

    /** @param room the most bytes that the columns may take */
    ColumnReader(Access.Source source, List<String> storages, boolean withIds, long room) {
        this.source = source;
        this.storages = storages;
        this.withIds = withIds;
        this.room = room;
    }

    /** Null if they don't fit. */
    @Nullable
    Columns read() {
        int threads = Math.min(MOST_THREADS, Runtime.getRuntime().availableProcessors());
        List<RowReader.Stretch> stretches = source.store().scanCells(source.table(), storages, threads);
        RowWidths.makeRoom(source.table(), stretches.size());
        List<Part> parts = stretches.size() == 1 ? List.of(fill(stretches.getFirst())) : fillTogether(stretches);
        return stopped
                ? null
                : new Columns(
                        PackedTexts.concat(Lists.transform(parts, part -> part.ids)),
                        IntStream.range(0, storages.size())
                                .mapToObj(i -> TextColumn.concat(parts.stream()
                                        .map(part -> part.columns.get(i).build())
                                        .toList()))
                                .toList());
    }

    /** Unlike a parallel stream, an executor waits for every thread after a failure, so none outlives the snapshot. */
    private List<Part> fillTogether(List<RowReader.Stretch> stretches) {
        try (ExecutorService threads = Executors.newFixedThreadPool(stretches.size())) {
            List<Future<Part>> parts = stretches.stream()
                    .map(stretch -> threads.submit(() -> fill(stretch)))
                    .toList();
            return parts.stream().map(Futures::getUnchecked).toList();
        } catch (UncheckedExecutionException e) {
            Throwables.throwIfUnchecked(Objects.requireNonNullElse(e.getCause(), e));
            throw e;
        }
    }

    private Part fill(RowReader.Stretch stretch) {
        Part part = new Part();
        stretch.forEach(part);
        take(part.bytes() - part.counted);
        return part;
    }

    private synchronized void take(long bytes) {
        taken += bytes;
        stopped |= taken > room;
        if (!stopped) {
            // The parts are copied when they are joined.
            memory.expect(2 * taken);
            source.trace().read(0);
        }
    }

    /** What one thread has read. */
    private final class Part implements RowReader.CellVisitor {
        final PackedTexts ids = new PackedTexts();
        final List<TextColumn.Builder> columns =
                List.copyOf(Lists.transform(storages, storage -> new TextColumn.Builder(TRIAL_TEXTS)));
        long counted;
        private int rows;

        @Override
        public boolean visit(String id, @Nullable String[] cells) {
            if (withIds) {
                ids.add(id);
            }
            for (int i = 0; i < cells.length; i++) {
                columns.get(i).add(cells[i]);
            }
            long bytes = bytes();
            if (++rows % ROWS_OF_A_STEP == 0 || bytes - counted > BYTES_OF_A_STEP) {
                take(bytes - counted);
                counted = bytes;
            }
            return !stopped;
        }

        long bytes() {
            long bytes = ids.bytes();
            for (int i = 0; i < columns.size(); i++) {
                bytes += columns.get(i).bytes();
            }
            return bytes;
        }
    }
}
