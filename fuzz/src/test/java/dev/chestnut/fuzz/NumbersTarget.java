package dev.chestnut.fuzz;

import static dev.chestnut.fuzz.Oracles.expect;

import com.google.common.base.CharMatcher;
import dev.chestnut.api.FieldType;
import dev.chestnut.api.ReadOptions;
import dev.chestnut.formats.read.CellKind;
import dev.chestnut.formats.types.Notation;
import java.math.BigDecimal;
import java.text.Normalizer;
import java.util.Arrays;
import java.util.List;

/** Each line is a cell of a column that may hold numbers. */
public final class NumbersTarget {
    private static final List<FieldType> TYPES = List.of(FieldType.INTEGER, FieldType.LONG, FieldType.FLOAT);
    private static final List<Character> MARKS = Arrays.asList(null, '.', ',');

    private NumbersTarget() {}

    public static void fuzzerTestOneInput(byte[] input) {
        List<String> cells = Lines.few(input);
        TYPES.forEach(type -> Cells.checkValues(type, cells));
        for (Character mark : MARKS) {
            Cells.checkInference(cells, ReadOptions.builder().decimal(mark).build());
            cells.forEach(cell -> check(new Notation(mark, null, false), cell));
        }
    }

    private static void check(Notation notation, String cell) {
        BigDecimal figure = notation.figure(cell, CellKind.TEXT);
        for (FieldType type : TYPES) {
            notation.respell(cell, CellKind.TEXT, type, true);
            if (Cells.read(notation, cell, type) instanceof BigDecimal number) {
                expect(figure != null && number.compareTo(figure) == 0, "Types disagree", cell, number, figure);
            }
        }
        if (figure != null) {
            String mantissa = Normalizer.normalize(cell, Normalizer.Form.NFKC).split("[eE]", -1)[0];
            expect(digits(mantissa).equals(digits(figure.toPlainString())), "Digits changed", cell, figure);
        }
    }

    private static String digits(String text) {
        return CharMatcher.is('0').trimFrom(CharMatcher.inRange('0', '9').retainFrom(text));
    }
}
