package dev.chestnut.core.write;

import static java.util.Objects.requireNonNull;

import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.core.catalog.LoadOrder;
import dev.chestnut.core.catalog.TenantView;
import dev.chestnut.core.catalog.Tenants;
import dev.chestnut.core.port.RowBatch;
import dev.chestnut.core.table.Column;
import dev.chestnut.core.table.Row;
import dev.chestnut.core.table.RowIds;
import dev.chestnut.core.table.Table;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Gathers rows, gives them their ids, and submits them a batch at a time. */
final class Batcher {
    private static final int BATCH_ROWS = 4096;
    private static final int BATCH_CHARACTERS = 4 << 20;

    /** What a cell costs beside its text, so that wide rows of short cells make small batches too. */
    private static final int CELL_OVERHEAD = 32;

    private final Table named;
    private final Tenants tenants;
    private final Outlet outlet;
    private final LoadOrder loadOrder;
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

    private record Pending(Part part, long position, Map<String, String> cells) {}

    /**
     * Makes a batcher for one generation.
     *
     * @param named the layout whose field names the rows come under
     */
    Batcher(Table table, Table named, Tenants tenants, Outlet outlet, LoadOrder loadOrder) {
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
        for (String cell : cells) {
            characters += cell == null ? 1 : cell.length() + CELL_OVERHEAD;
        }
        pending.add(new Pending(part, ++position, new Cells(part.storage(), cells)));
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
        tenants.whileSteady(table.id().tenant(), view -> {
            table = locate(view);
            List<Row> rows = table.key().isEmpty() ? byPosition() : byKey();
            outlet.submit().accept(RowBatch.of(table, outlet.versions().getAsLong(), RowBatch.Action.PUT, rows));
        });
        submitted += pending.size();
        pending.clear();
        characters = 0;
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
            if (id == null) {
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
