package dev.chestnut.fuzz;

import static dev.chestnut.fuzz.Oracles.expectEqual;

import dev.chestnut.api.FieldType;
import dev.chestnut.api.ReadOptions;
import dev.chestnut.api.ReadOptions.DateOrder;
import dev.chestnut.core.schema.Timestamp;
import dev.chestnut.formats.read.CellKind;
import dev.chestnut.formats.types.Notation;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Each line is a cell of a column that may hold dates or times. */
public final class DatesTarget {
    private static final List<FieldType> TYPES = List.of(FieldType.DATE, FieldType.TIMESTAMP, FieldType.TIME);
    private static final List<DateOrder> ORDERS = Arrays.asList(null, DateOrder.DMY, DateOrder.MDY, DateOrder.YMD);
    private static final Notation DAY_FIRST = new Notation(null, DateOrder.DMY, true);
    private static final List<DateTimeFormatter> SPELLINGS = Stream.of("d/M/uuuu", "EEE, MMMM d, uuuu", "uuuuMMdd")
            .map(pattern -> DateTimeFormatter.ofPattern(pattern, Locale.US))
            .toList();

    private DatesTarget() {}

    public static void fuzzerTestOneInput(byte[] input) {
        List<String> cells = Lines.few(input);
        TYPES.forEach(type -> Cells.checkValues(type, cells));
        for (DateOrder order : ORDERS) {
            Cells.checkInference(cells, ReadOptions.builder().dateOrder(order).build());
            cells.forEach(cell -> check(new Notation(null, order, order != null), cell));
        }
    }

    private static void check(Notation notation, String cell) {
        TYPES.forEach(type -> notation.respell(cell, CellKind.TEXT, type, false));
        Cells.read(notation, cell, FieldType.TIME);
        Object timestamp = Cells.read(notation, cell, FieldType.TIMESTAMP);
        if (Cells.read(notation, cell, FieldType.DATE) instanceof LocalDate day) {
            expectEqual(timestamp, new Timestamp(day.atStartOfDay(), null), "A date is its midnight");
            for (DateTimeFormatter spelling : SPELLINGS) {
                String read = DAY_FIRST.read(spelling.format(day), CellKind.TEXT, FieldType.DATE);
                expectEqual(read, day.toString(), "A date is the same in any spelling");
            }
        }
    }
}
