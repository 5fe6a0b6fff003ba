package dev.chestnut.formats.load;

import dev.chestnut.api.FieldType;
import dev.chestnut.api.LoadOptions;
import dev.chestnut.api.Option;
import dev.chestnut.api.RowChanges;
import dev.chestnut.api.Schema;
import dev.chestnut.core.catalog.ValueCount;
import dev.chestnut.core.table.Row;
import dev.chestnut.core.table.RowIds;
import dev.chestnut.core.write.ExistingRows;
import dev.chestnut.core.write.LoadTarget;
import dev.chestnut.formats.read.ReadMessages;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Works out what a load would do to a table that has rows, and whether it must stop. That takes more passes over the
 * files, so a real load makes them only where something could be lost or doubled.
 */
final class Effect {
    private static final RowChanges NOT_COUNTED = new RowChanges(0, 0, 0, 0);

    private static final String CONVERT = "Load all the rows with " + Option.REPLACE + " to convert them";

    private final SchemaPlanner.Plan plan;
    private final Schema schema;
    private final List<Origins.Origin> origins;
    private final List<FileLoad> loads;
    private final ExistingRows stored;
    private final long storedCount;
    private final LoadOptions options;
    private final Stops stops;

    /** The stored key's fields, in the order of an id's parts. */
    private final List<String> key;

    private final Set<String> kept = new LinkedHashSet<>();

    /** What the first cells of lines with too many or too few make. A comma in the key itself may have cut it short. */
    private final Set<String> doubtfulIds = new HashSet<>();

    private long unreadableKeys;

    Effect(
            SchemaPlanner.Plan plan,
            List<Origins.Origin> origins,
            LoadTarget.Existing existing,
            LoadOptions options,
            Stops stops) {
        this.plan = plan;
        this.schema = plan.schema();
        this.origins = origins;
        this.loads = origins.stream()
                .filter(origin -> !origin.isTwin())
                .map(Origins.Origin::load)
                .toList();
        this.stored = existing.stored();
        this.storedCount = existing.rows();
        this.options = options;
        this.stops = stops;
        this.key = existing.schema().key();
    }

    /** Adds the reasons to stop. The counts are right only in a dry run. */
    RowChanges assess(long badRows) {
        if (options.replace()) {
            return !options.dryRun() && badRows == 0
                    ? NOT_COUNTED
                    : keepsIds() ? replaceByKey() : replaceByValues(badRows);
        }
        return key.isEmpty() ? addWithoutKey() : addByKey();
    }

    /** What a replacement takes away of the fields that its files have no column for. */
    Optional<String> droppedValues() {
        Set<String> given =
                loads.stream().flatMap(load -> load.survey().fields().stream()).collect(Collectors.toSet());
        List<ValueCount> counts = stored.table().columns().stream()
                .filter(column -> !given.contains(column.name()))
                .map(column -> new ValueCount(column, text -> true))
                .toList();
        if (!counts.isEmpty()) {
            forEachStored(row -> counts.forEach(count -> count.add(stored.table(), row)));
        }
        List<ValueCount> dropped = counts.stream().filter(ValueCount::any).toList();
        return dropped.isEmpty()
                ? Optional.empty()
                : Optional.of("The new rows lack fields that the old ones have, so replacing them drops "
                        + ValueCount.describe(dropped) + ".");
    }

    /** The ids of the stored rows that outlast a replacement, since their new lines are bad. */
    Set<String> kept() {
        return kept;
    }

    /** Whether a key that is written as before still has the id that it had. */
    private boolean keepsIds() {
        return !key.isEmpty()
                && Set.copyOf(key).equals(Set.copyOf(schema.key()))
                && stored.table().key().stream().allMatch(column -> {
                    FieldType type = schema.field(column.name()).orElseThrow().type();
                    return type == column.type()
                            || (isWhole(column.type()) && (isWhole(type) || type == FieldType.STRING));
                });
    }

    private static boolean isWhole(FieldType type) {
        return type == FieldType.INTEGER || type == FieldType.LONG;
    }

    private RowChanges addByKey() {
        DecimalKeys decimalKeys = new DecimalKeys(plan);
        loads.stream().filter(load -> load.sound() > 0).forEach(load -> decimalKeys.compare(load, stored, stops));
        Retypes retypes = new Retypes(schema, stored.table());
        if (!options.dryRun()
                && !options.append()
                && !retypes.any()
                && loads.stream().noneMatch(this::mayLackFields)) {
            return NOT_COUNTED;
        }
        Hashes ids = hashIds();
        Comparison comparison = compareByKey(ids);
        comparison.report(stops);
        retypes.report(stored, loads, row -> ids.contains(Hashes.of(row.id())), CONVERT, stops);
        return comparison.changes();
    }

    private boolean mayLackFields(FileLoad load) {
        Survey survey = load.survey();
        Set<String> complete = survey.columns().stream()
                .filter(column -> !survey.file().hasKeysForHeadings()
                        || column.reading().profile().values() == survey.rows())
                .map(Survey.Column::field)
                .collect(Collectors.toSet());
        return stored.table().columns().stream()
                .anyMatch(column -> !complete.contains(column.name())
                        && (!options.update() || column.field().required()));
    }

    /** Hashes the ids of the rows that fit and, in a replacement, notes those of the others. */
    private Hashes hashIds() {
        LongStream.Builder ids = LongStream.builder();
        loads.forEach(load -> load.forEach(line -> {
            String id = load.idOf(line.row(), key);
            if (id == null) {
                unreadableKeys++;
            } else if (line.cells() != null) {
                ids.add(Hashes.of(id));
            } else if (options.replace()) {
                kept.add(id);
                if (line.row().fault() != null) {
                    doubtfulIds.add(id);
                }
            }
        }));
        return new Hashes(ids.build());
    }

    /** Of rows with one key, only the last is compared, since that is the one that stays. */
    private Comparison compareByKey(Hashes ids) {
        Comparison comparison = new Comparison(schema, stored, options);
        loads.forEach(load -> comparison.add(load, line -> {
            String id = Objects.requireNonNull(load.idOf(line.row(), key));
            return ids.takeLast(Hashes.of(id)) ? id : null;
        }));
        return comparison;
    }

    private RowChanges addWithoutKey() {
        Comparison comparison = new Comparison(schema, stored, options);
        Set<String> rewritten = new HashSet<>();
        long added = 0;
        for (Origins.Origin origin : origins) {
            FileLoad load = origin.load();
            Long ordinal = origin.ordinal();
            if (origin.isTwin() || load.sound() == 0) {
                continue;
            }
            if (ordinal != null) {
                rewritten.add(RowIds.originOf(RowIds.ofPosition(ordinal, origin.digest(), 0)));
                if (options.dryRun()) {
                    comparison.add(load, line -> RowIds.ofPosition(ordinal, origin.digest(), line.position()));
                }
                continue;
            }
            added += load.sound();
            if (!options.append()) {
                EarlierVersions.check(load, origin.source(), stored, stops);
            }
        }
        new Retypes(schema, stored.table())
                .report(stored, loads, row -> rewritten.contains(RowIds.originOf(row.id())), CONVERT, stops);
        RowChanges known = comparison.changes();
        return new RowChanges(added + known.added(), known.changed(), known.unchanged(), 0);
    }

    private RowChanges replaceByKey() {
        Hashes ids = hashIds();
        Set<String> bad = Set.copyOf(kept);
        kept.clear();
        Retypes retypes = new Retypes(schema, stored.table());
        Examples removed = new Examples();
        forEachStored(row -> {
            doubtfulIds.remove(row.id());
            if (ids.contains(Hashes.of(row.id()))) {
                return;
            }
            if (bad.contains(row.id())) {
                kept.add(row.id());
            } else {
                removed.add(() -> RowIds.display(row.id()));
            }
        });
        if (!kept.isEmpty()) {
            retypes.report(stored, loads, row -> !kept.contains(row.id()), "Mend the bad rows", stops);
        }
        reportRemoved(removed, unreadableKeys + doubtfulIds.size(), "with no key that can be read");
        RowChanges changes = options.dryRun() ? compareByKey(ids).changes() : NOT_COUNTED;
        return new RowChanges(changes.added(), changes.changed(), changes.unchanged() + kept.size(), removed.count());
    }

    private RowChanges replaceByValues(long badRows) {
        RowValues values = RowValues.ofAll(schema, stored.table());
        LongStream.Builder all = LongStream.builder();
        for (FileLoad load : loads) {
            int[] places = values.placesIn(load);
            load.forEach(line -> {
                if (line.cells() != null) {
                    all.add(RowValues.hash(values.of(load, places, line.cells())));
                }
            });
        }
        Hashes hashes = new Hashes(all.build());
        Examples removed = new Examples();
        forEachStored(row -> {
            if (hashes.take(RowValues.hash(values.of(row))) == 0) {
                removed.add(() -> RowValues.describe(stored.table(), row));
            }
        });
        reportRemoved(removed, badRows, "that no key ties to stored rows");
        long after = options.dryRun() ? countRows(schema, origins) : 0;
        long unchanged = Math.min(after, storedCount - removed.count());
        return new RowChanges(after - unchanged, 0, unchanged, storedCount - unchanged);
    }

    /** How many rows the files would make in an empty table. */
    static long countRows(Schema schema, List<Origins.Origin> origins) {
        List<FileLoad> loads = origins.stream()
                .filter(origin -> !origin.isTwin())
                .map(Origins.Origin::load)
                .toList();
        long sound = loads.stream().mapToLong(FileLoad::sound).sum();
        if (schema.key().isEmpty()) {
            return sound;
        }
        try (RepeatedKeys keys = new RepeatedKeys()) {
            loads.forEach(load -> load.forEach(line -> {
                if (line.cells() != null) {
                    keys.add(Hashes.of(Objects.requireNonNull(load.idOf(line.row(), schema.key()))));
                }
            }));
            return sound - keys.finish().count();
        }
    }

    private void reportRemoved(Examples removed, long badRows, String which) {
        if (badRows > 0 && removed.count() > 0) {
            stops.addLoss(
                    "This load skips " + ReadMessages.count(badRows, "bad row") + " " + which + ", and removes "
                            + ReadMessages.count(removed.count(), "stored row") + " (" + removed.list()
                            + "), which may be among them.",
                    "Mend the bad rows");
        }
    }

    private void forEachStored(Consumer<Row> action) {
        try (Stream<Row> rows = stored.scan(null)) {
            rows.forEach(action);
        }
    }
}
