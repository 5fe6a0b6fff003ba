package dev.chestnut.core.maintenance;

import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Iterators;
import dev.chestnut.api.Progress;
import dev.chestnut.core.catalog.SkippedValues;
import dev.chestnut.core.catalog.TenantView;
import dev.chestnut.core.catalog.Tenants;
import dev.chestnut.core.spi.Pipeline;
import dev.chestnut.core.spi.Ports;
import dev.chestnut.core.table.Index;
import dev.chestnut.core.table.IndexValue;
import dev.chestnut.core.table.Row;
import dev.chestnut.core.table.Table;
import dev.chestnut.core.table.TableId;
import dev.chestnut.core.table.VectorSpace;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Compares one table's indexes with its rows, while writes go on. Work that is still pending is no fault. */
final class TableCheck {
    private static final int ROWS_AT_ONCE = 512;

    private final Ports ports;
    private final Pipeline pipeline;
    private final Tenants tenants;
    private final Table table;
    private final TableId id;
    private final Job job;
    private final Pipeline.Pending pendingSpellings;
    private final Pipeline.Pending pendingVectors;

    TableCheck(Ports ports, Pipeline pipeline, Tenants tenants, Table table, Job job) {
        this.job = job;
        this.ports = ports;
        this.pipeline = pipeline;
        this.tenants = tenants;
        this.table = table;
        this.id = table.id();
        this.pendingSpellings = pipeline.pending(id, Pipeline.Stage.SPELLING);
        this.pendingVectors = pipeline.pending(id, Pipeline.Stage.VECTORS);
    }

    Faults run() {
        long total = ports.rows().count(table);
        job.report(Progress.Step.VERIFYING, 0, total);
        List<Index> damagedIndexes = ports.rows().damagedIndexes(table).stream()
                .filter(this::isKeptUp)
                .toList();
        boolean spellingDamaged = !ports.spelling().isIntact(id);
        List<VectorSpace> damagedSpaces = table.spaces().stream()
                .filter(space -> !ports.vectors().isIntact(space))
                .toList();
        boolean spellingsLost = false;
        boolean vectorsLost = false;
        long done = 0;
        try (Stream<Row> rows = ports.rows().scan(table, null)) {
            // Rows may be large, so only their values are gathered.
            Iterator<List<Set<IndexValue>>> batches = Iterators.partition(
                    rows.map(row -> table.fuzzyValues(List.of(row))).iterator(), ROWS_AT_ONCE);
            while (batches.hasNext()) {
                List<Set<IndexValue>> batch = batches.next();
                Set<IndexValue> values = batch.stream().flatMap(Set::stream).collect(toSet());
                spellingsLost = spellingsLost || (!spellingDamaged && lacksSpellings(values));
                vectorsLost = vectorsLost || (damagedSpaces.isEmpty() && lacksVectors(values));
                done += batch.size();
                job.report(Progress.Step.VERIFYING, done, Math.max(done, total));
            }
        }
        return new Faults(damagedIndexes, spellingDamaged, damagedSpaces, spellingsLost, vectorsLost);
    }

    /** Whether a swap or a change of schema or model came meanwhile, after which missing values were passed over. */
    boolean wasOvertaken() {
        return tenants.view(id.tenant())
                .current(id)
                .filter(now -> now.generation() != table.generation()
                        || !now.indexes().equals(table.indexes())
                        || !now.spaces().equals(table.spaces()))
                .isPresent();
    }

    /** Writes pass over an index from the moment that it is removed. */
    private boolean isKeptUp(Index index) {
        return tenants.view(id.tenant()).current(id).stream()
                .flatMap(now -> now.indexes().stream())
                .anyMatch(kept -> kept.storage().equals(index.storage()));
    }

    private boolean lacksSpellings(Set<IndexValue> values) {
        List<IndexValue> missing = ports.spelling().missing(id, values);
        if (missing.isEmpty()) {
            return false;
        }
        pipeline.await(id, Pipeline.Stage.SPELLING, job::checkpoint);
        return isLost(Pipeline.Stage.SPELLING, () -> ports.spelling().missing(id, pendingSpellings.without(missing)));
    }

    /** During a change of model, only the new model's vectors are kept up. */
    private boolean lacksVectors(Set<IndexValue> values) {
        VectorSpace space = table.spaceToFill();
        if (space == null || isChanging(Pipeline.Stage.VECTORS)) {
            return false;
        }
        List<IndexValue> wanted =
                values.stream().filter(IndexValue::wantsVector).toList();
        List<IndexValue> missing = lackingVectors(space, wanted);
        return !missing.isEmpty() && isLost(Pipeline.Stage.VECTORS, () -> lackingVectors(space, missing));
    }

    private List<IndexValue> lackingVectors(VectorSpace space, List<IndexValue> values) {
        return new SkippedValues(ports.catalog())
                .without(space, ports.vectors().missing(space, pendingVectors.without(values)));
    }

    /** Looks again with writes held, since a value may have come or gone after its row was read. */
    private boolean isLost(Pipeline.Stage stage, Supplier<List<IndexValue>> missing) {
        return tenants.betweenWrites(
                id.tenant(),
                () -> !isChanging(stage)
                        && !ports.rows().held(table, missing.get()).isEmpty());
    }

    /** Whether the stage is being filled afresh, or the table is no longer the one being compared. */
    private boolean isChanging(Pipeline.Stage stage) {
        TenantView view = tenants.view(id.tenant());
        Table now = view.current(id).orElse(null);
        return now == null
                || now.generation() != table.generation()
                || !now.indexes().equals(table.indexes())
                || (stage == Pipeline.Stage.VECTORS && !now.spaces().equals(table.spaces()))
                || view.backfill(now).isPresent();
    }
}
