package dev.chestnut.formats.load;

import dev.chestnut.api.Field;
import dev.chestnut.api.FieldType;
import dev.chestnut.api.LoadOptions;
import dev.chestnut.api.Option;
import dev.chestnut.core.catalog.LoadChoices.Amounts;
import dev.chestnut.core.table.Column;
import dev.chestnut.core.table.Row;
import dev.chestnut.core.write.ExistingRows;
import dev.chestnut.formats.read.ReadMessages;
import dev.chestnut.formats.types.ColumnReading;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Stops a load whose numbers may not mean what a field's other numbers do, by their currency or their decimal mark. */
final class AmountCheck {
    private final LoadOptions options;
    private final @Nullable ExistingRows stored;
    private final Stops stops;

    private record Sighting(Survey survey, Survey.Column column) {}

    /** {@code stored} is null if the table has no rows. */
    AmountCheck(LoadOptions options, @Nullable ExistingRows stored, Stops stops) {
        this.options = options;
        this.stored = stored;
        this.stops = stops;
    }

    /** Adds the reasons to stop, and returns how each field's numbers have been written, these files included. */
    Map<String, Amounts> check(SchemaPlanner.Plan plan, List<Survey> surveys, Map<String, Amounts> earlier) {
        Fields fields = new Fields(plan.schema().fields(), false);
        Set<String> typed = options.types().keySet().stream()
                .flatMap(given -> fields.find(given).stream())
                .collect(Collectors.toSet());
        Map<String, List<Sighting>> sightings = surveys.stream()
                .flatMap(survey -> survey.columns().stream().map(column -> new Sighting(survey, column)))
                .collect(Collectors.groupingBy(sighting -> sighting.column().field()));
        Map<String, Amounts> amounts = new HashMap<>();
        for (Field field : fields.all()) {
            FieldType type = plan.formerTypes().getOrDefault(field.name(), field.type());
            if (ColumnReading.isNumber(type)) {
                List<Sighting> seen = sightings.getOrDefault(field.name(), List.of());
                Amounts before = stored == null ? Amounts.PLAIN : earlier.getOrDefault(field.name(), Amounts.PLAIN);
                Amounts now = new Amounts(
                        checkCurrencies(field, seen, before.currencies(), typed.contains(field.name())),
                        checkMarks(field, seen, before.decimalComma()));
                if (!now.equals(Amounts.PLAIN)) {
                    amounts.put(field.name(), now);
                }
            }
        }
        return amounts;
    }

    private String checkCurrencies(Field field, List<Sighting> seen, String before, boolean mayMix) {
        String held = before.isEmpty() && stored != null ? ColumnNames.currencies(field.label()) : before;
        String known = options.replace() ? "" : held;
        for (Sighting sighting : seen) {
            String inCells = sighting.column().reading().currencies();
            String own = ColumnNames.currencies(
                    inCells.isEmpty() ? sighting.column().match().heading() : inCells);
            String both = ColumnNames.currencies(known + own);
            if (!mayMix && !known.isEmpty() && !both.equals(known)) {
                stops.add(sighting.survey()
                        .says(ReadMessages.quote(field.name()) + " has amounts in " + own
                                + ", and the field's other amounts are in " + known
                                + ". Give the column another heading, so that it gets a field of its own, or mix them as bare numbers with "
                                + Option.TYPES.with(field.name() + "=float") + "."));
            }
            known = both;
        }
        // An export has no signs, and its amounts are still in the table's currency.
        return known.isEmpty() ? before : known;
    }

    private boolean checkMarks(Field field, List<Sighting> seen, boolean commaBefore) {
        boolean comma = commaBefore
                || seen.stream()
                        .anyMatch(sighting -> sighting.column().reading().showsDecimalComma());
        for (Sighting sighting : seen) {
            sighting.column()
                    .reading()
                    .assumedDecimal()
                    .filter(number -> comma && !isStored(field, number))
                    .ifPresent(number -> stops.add(sighting.survey()
                            .says("in " + ReadMessages.quote(field.name()) + ", "
                                    + ReadMessages.quote(number)
                                    + " is ambiguous: other files of this table use the point for thousands. Name the decimal mark with "
                                    + Option.DECIMAL.with(".") + " or " + Option.DECIMAL.with(",") + ".")));
        }
        return comma;
    }

    /** A number that the field holds just so comes from an export, where the point marks decimals. */
    private boolean isStored(Field field, String number) {
        if (stored == null) {
            return false;
        }
        List<String> storage = stored.table().columns().stream()
                .filter(column -> column.name().equals(field.name()))
                .map(Column::storage)
                .toList();
        try (Stream<Row> rows = stored.scan(null)) {
            return rows.anyMatch(row -> holds(row, storage, number));
        }
    }

    private static boolean holds(Row row, List<String> storage, String number) {
        Map<String, String> cells = row.cells();
        return storage.stream().anyMatch(name -> number.equals(cells.get(name)));
    }
}
