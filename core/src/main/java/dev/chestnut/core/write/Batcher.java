package dev.chestnut.core.write;

import static java.util.Objects.requireNonNull;

import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.core.catalog.LoadOrder;
import dev.chestnut.core.catalog.TenantView;
import dev.chestnut.core.catalog.Tenants;
import dev.chestnut.core.spi.RowBatch;
import dev.chestnut.core.spi.RowStore;
import dev.chestnut.core.table.Column;
import dev.chestnut.core.table.Row;
import dev.chestnut.core.table.RowIds;
import dev.chestnut.core.table.Table;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Gathers rows, gives them their ids, and submits them a batch at a time. */
final class Batcher {
    private static final int BATCH_ROWS = 4096;
    private static final int BATCH_CHARACTERS = 4 << 20;

    /** What a cell costs beside its text, so that wide rows of short cells make small batches too. */
    private static final int CELL_OVERHEAD = 32;

    private final Table named;
    private final Tenants tenants;
    private final RowStore store;
    private final Outlet outlet;
    private final LoadOrder loadOrder;
    private final TableLocks locks;
    private final Map<String, Long> ordinals = new HashMap<>();
    private final List<Pending> pending = new ArrayList<>();
    private Table table;
    private Part part = new Part(Cells.Names.of(List.of()), "", "");
    private long position;
    private long characters;
    private long submitted;

    /** Where the batches get their versions, and where they go. */
    record Outlet(LongSupplier versions, Consumer<RowBatch> submit, Runnable awaitStored) {}

    private record Part(Cells.Names storage, String digest, String source) {}

    /** {@code given} has the storage names that an update gives, and is null for a whole row. */
    private record Pending(
            Part part,
            long position,
            Map<String, String> cells,
            @Nullable List<String> given) {}

    /**
     * Makes a batcher for one generation.
     *
     * @param named the layout whose field names the rows come under
     */
    Batcher(
            Table table,
            Table named,
            Tenants tenants,
            RowStore store,
            Outlet outlet,
            LoadOrder loadOrder,
            TableLocks locks) {
        this.locks = locks;
        this.store = store;
        this.table = table;
        this.named = named;
        this.tenants = tenants;
        this.outlet = outlet;
        this.loadOrder = loadOrder;
    }

    /** The generation that the rows go to. */
    Table table() {
        return table;
    }

    long submitted() {
        return submitted;
    }

    /** Starts rows that bring their own place in the table's order, so that the catalog need not remember it. */
    void begin(List<String> fields, Origin origin, String source) {
        ordinals.put(origin.digest(), origin.ordinal());
        begin(fields, origin.digest(), source);
    }

    void begin(List<String> fields, String digest, String source) {
        Map<String, String> storage = new HashMap<>();
        named.columns().forEach(column -> storage.put(column.name(), column.storage()));
        part = new Part(
                Cells.Names.of(fields.stream()
                        .map(field -> requireNonNull(storage.get(field), field))
                        .toList()),
                digest,
                source);
        position = 0;
    }

    void add(@Nullable String[] cells) {
        gather(cells, null);
    }

    /** A batcher takes either updates or whole rows. */
    void update(@Nullable String[] cells, IntPredicate given) {
        gather(
                cells,
                IntStream.range(0, cells.length)
                        .filter(given)
                        .mapToObj(part.storage().inOrder()::get)
                        .toList());
    }

    private void gather(@Nullable String[] cells, @Nullable List<String> given) {
        for (String cell : cells) {
            characters += cell == null ? 1 : cell.length() + CELL_OVERHEAD;
        }
        pending.add(new Pending(part, ++position, new Cells(part.storage(), cells), given));
        if (pending.size() >= BATCH_ROWS || characters >= BATCH_CHARACTERS) {
            submit();
        }
    }

    void skip() {
        position++;
    }

    /** Submits the rest, and returns when all are on disk. */
    void finish() {
        submit();
        outlet.awaitStored().run();
    }

    private void submit() {
        if (pending.isEmpty()) {
            return;
        }
        if (pending.getFirst().given() == null) {
            submitWhole();
        } else {
            // Two updates would otherwise each write back what it read before the other.
            locks.inTurn(table.id(), this::submitUpdates);
        }
        submitted += pending.size();
        pending.clear();
        characters = 0;
    }

    private void submitWhole() {
        tenants.whileSteady(table.id().tenant(), view -> {
            table = locate(view);
            List<Row> rows = table.key().isEmpty() ? byPosition() : byKey();
            outlet.submit().accept(RowBatch.of(table, outlet.versions().getAsLong(), RowBatch.Action.PUT, rows));
        });
    }

    private void submitUpdates(Runnable requireTurn) {
        // Every earlier write is then in what is read, and every later one outranks these rows.
        long version = tenants.betweenWrites(table.id().tenant(), outlet.versions()::getAsLong);
        outlet.awaitStored().run();
        tenants.whileSteady(table.id().tenant(), view -> {
            table = locate(view);
            List<Row> rows = byKey();
            List<Updates.Update> updates = IntStream.range(0, rows.size())
                    .mapToObj(i -> new Updates.Update(
                            rows.get(i), requireNonNull(pending.get(i).given())))
                    .toList();
            List<Row> merged = Updates.merge(store, table, updates);
            requireTurn.run();
            outlet.submit().accept(RowBatch.of(table, version, RowBatch.Action.PUT, merged));
        });
    }

    /** The generation as the catalog has it now, so that a schema changed in the middle of a load is picked up. */
    private Table locate(TenantView view) {
        return view.generation(table.id(), table.generation())
                .orElseThrow(() -> new ChestnutException(
                        ErrorCode.CONFLICT,
                        "The table \"%s\" was replaced or deleted while these rows were being stored. Store them again."
                                .formatted(table.name())));
    }

    private List<Row> byKey() {
        List<Column> key = table.key();
        List<Row> rows = new ArrayList<>(pending.size());
        for (Pending row : pending) {
            String id = RowIds.ofKey(key, row.cells());
            if (id == null || id.isEmpty()) {
                throw new ChestnutException(
                        ErrorCode.CONFLICT,
                        "The key of \"%s\" was changed while these rows were being stored, and they don't fit the new one."
                                .formatted(table.name()));
            }
            rows.add(new Row(id, row.cells(), row.part().source()));
        }
        return rows;
    }

    private List<Row> byPosition() {
        List<String> digests = pending.stream()
                .map(row -> row.part().digest())
                .distinct()
                .filter(digest -> !ordinals.containsKey(digest))
                .toList();
        if (!digests.isEmpty()) {
            ordinals.putAll(loadOrder.ordinals(table, digests, outlet.versions()));
        }
        List<Row> rows = new ArrayList<>(pending.size());
        for (Pending row : pending) {
            String digest = row.part().digest();
            rows.add(new Row(
                    RowIds.ofPosition(requireNonNull(ordinals.get(digest)), digest, row.position()),
                    row.cells(),
                    row.part().source()));
        }
        return rows;
    }
}
