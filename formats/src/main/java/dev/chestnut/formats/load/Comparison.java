package dev.chestnut.formats.load;

import dev.chestnut.api.Field;
import dev.chestnut.api.LoadOptions;
import dev.chestnut.api.Option;
import dev.chestnut.api.RowChanges;
import dev.chestnut.api.Schema;
import dev.chestnut.core.table.RowIds;
import dev.chestnut.core.write.ExistingRows;
import dev.chestnut.formats.read.ReadMessages;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Compares a load's rows with the stored rows that have their ids. */
final class Comparison {
    private final ExistingRows stored;
    private final LoadOptions options;
    private final RowValues values;
    private final Set<String> required;
    private final Examples changed = new Examples();
    private final Examples emptied = new Examples();
    private final Examples incomplete = new Examples();
    private final Map<String, Long> lostByField = new LinkedHashMap<>();
    private final Set<String> missingRequired = new LinkedHashSet<>();
    private long added;
    private long unchanged;

    Comparison(Schema schema, ExistingRows stored, LoadOptions options) {
        this.stored = stored;
        this.options = options;
        this.values = RowValues.ofAll(schema, stored.table());
        this.required = schema.fields().stream()
                .filter(Field::required)
                .map(Field::name)
                .collect(Collectors.toSet());
    }

    /** Takes in those of a file's rows for which {@code idOf} gives an id. */
    void add(FileLoad load, Function<FileLoad.Line, @Nullable String> idOf) {
        int[] places = values.placesIn(load);
        Lookups.visit(load, stored, idOf, (line, id, row) -> {
            IntPredicate absent = i -> places[i] < 0 || !load.gives(line.row(), places[i]);
            if (row == null) {
                addNew(id, absent);
            } else {
                compare(id, values.of(row), values.of(load, places, Objects.requireNonNull(line.cells())), absent);
            }
        });
    }

    private void addNew(String id, IntPredicate absent) {
        added++;
        List<String> missing = IntStream.range(
                        0, required.isEmpty() ? 0 : values.fields().size())
                .filter(absent)
                .mapToObj(values.fields()::get)
                .filter(required::contains)
                .toList();
        if (!missing.isEmpty()) {
            missingRequired.addAll(missing);
            incomplete.add(() -> RowIds.display(id));
        }
    }

    private void compare(String id, @Nullable String[] before, @Nullable String[] after, IntPredicate absent) {
        boolean loses = false;
        for (int i = 0; i < before.length; i++) {
            if (before[i] != null && absent.test(i)) {
                if (options.update()) {
                    after[i] = before[i];
                } else {
                    loses = true;
                    lostByField.merge(values.fields().get(i), 1L, Long::sum);
                }
            }
        }
        if (loses) {
            emptied.add(() -> RowIds.display(id));
        }
        if (Arrays.equals(before, after)) {
            unchanged++;
        } else {
            changed.add(() -> RowIds.display(id));
        }
    }

    /** The counts, with no row removed. */
    RowChanges changes() {
        return new RowChanges(added, changed.count(), unchanged, 0);
    }

    /** Tells what stands in the way of adding these rows to a table with a key. */
    void report(Stops stops) {
        if (options.append() && changed.count() > 0) {
            stops.add(Option.APPEND + " only adds rows, and this load changes "
                    + ReadMessages.count(changed.count(), "stored row") + " (keys " + changed.list()
                    + "). Leave it out to replace them.");
        } else if (emptied.count() > 0) {
            String lost = lostByField.entrySet().stream()
                    .map(field -> ReadMessages.count(field.getValue(), "stored value") + " of "
                            + ReadMessages.quote(field.getKey()))
                    .collect(Collectors.joining(", "));
            stops.addLoss(
                    "The new rows lack fields that the stored ones have, so this load erases " + lost + " (keys "
                            + emptied.list() + ").",
                    "Keep them with " + Option.UPDATE);
        }
        if (incomplete.count() > 0) {
            stops.add("This load adds " + ReadMessages.count(incomplete.count(), "row") + " (keys " + incomplete.list()
                    + ") without the required " + ReadMessages.quoteSome(missingRequired)
                    + ". Only a stored row can be updated without it.");
        }
    }
}
