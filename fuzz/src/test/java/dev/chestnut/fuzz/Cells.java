package dev.chestnut.fuzz;

import static dev.chestnut.fuzz.Oracles.expect;
import static dev.chestnut.fuzz.Oracles.expectEqual;

import dev.chestnut.api.FieldType;
import dev.chestnut.api.ReadOptions;
import dev.chestnut.core.schema.Values;
import dev.chestnut.formats.read.CellKind;
import dev.chestnut.formats.read.RawRow;
import dev.chestnut.formats.types.ColumnReading;
import dev.chestnut.formats.types.Heading;
import dev.chestnut.formats.types.Notation;
import dev.chestnut.formats.types.Profiles;
import java.util.List;
import java.util.Objects;

/** What must hold of any column of cells, whatever their type. */
final class Cells {
    private Cells() {}

    /** A value's texts parse back to it, and values are in one order, in which equal ones share their identity. */
    static void checkValues(FieldType type, List<String> cells) {
        List<Object> values = cells.stream()
                .map(cell -> Values.parse(type, cell))
                .filter(Objects::nonNull)
                .sorted(Values::compare)
                .toList();
        for (int i = 0; i < values.size(); i++) {
            Object value = values.get(i);
            Values.present(type, value);
            for (String text : List.of(Values.text(value), Values.identity(value))) {
                Object again = Values.parse(type, text);
                expect(again != null && Values.compare(value, again) == 0, "Not parsed back", type, value, text);
            }
            for (Object later : values.subList(i, values.size())) {
                int order = Integer.signum(Values.compare(value, later));
                expect(order <= 0 && Integer.signum(Values.compare(later, value)) == -order, "No order", value, later);
                expectEqual(Values.identity(value).equals(Values.identity(later)), order == 0, "Identity is equality");
            }
        }
    }

    /** The value that a cell is stored as, or null if it doesn't fit. What is stored must fit, and be stored alike again. */
    static Object read(Notation notation, String cell, FieldType type) {
        String stored = notation.read(cell, CellKind.TEXT, type);
        if (stored == null) {
            return null;
        }
        Object value = Values.parse(type, stored);
        expect(value != null, "Stored, but of another type", notation, type, cell, stored);
        String again = new Notation('.', null, false).read(stored, CellKind.TEXT, type);
        expect(
                again != null && Values.compare(value, Values.parse(type, again)) == 0,
                "Stored otherwise the second time",
                cell,
                stored,
                again);
        return value;
    }

    /** Every cell fits the type that is inferred for its column. */
    static void checkInference(List<String> cells, ReadOptions options) {
        Profiles profiles = new Profiles(options, column -> null);
        for (int i = 0; i < cells.size(); i++) {
            profiles.add(new RawRow(i + 1, new String[] {cells.get(i)}, null, null));
        }
        ColumnReading column = profiles.read(List.of(Heading.of("a", "a")), cells.size() % 2 == 0, any -> false)
                .getFirst();
        column.whyText("a");
        column.inferred().ifPresent(type -> {
            column.respelling(type);
            for (String cell : cells) {
                Object value = read(column.notation(), cell, type);
                expect(value != null, "Inferred, but doesn't fit", type, cell);
                if (column.isVerbatim(type)) {
                    expectEqual(Values.parse(type, cell), value, "A verbatim cell is its value");
                }
            }
        });
    }
}
