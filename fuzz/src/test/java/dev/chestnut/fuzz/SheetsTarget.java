package dev.chestnut.fuzz;

import static dev.chestnut.fuzz.Oracles.expect;
import static dev.chestnut.fuzz.Oracles.unlessRefused;

import dev.chestnut.api.FieldType;
import dev.chestnut.core.schema.Values;
import dev.chestnut.formats.read.NumberFormat;
import java.math.BigDecimal;
import java.util.regex.Pattern;

/**
 * Either {@code format CODE} and then numbers to show in it, or a line of options and then a flat OpenDocument
 * spreadsheet, an Excel 2003 XML workbook or a web page.
 */
public final class SheetsTarget {
    private static final String FORMAT = "format ";

    /** A few bytes may stand for millions of cells, which is sound, but too much for a store on the heap. */
    private static final Pattern MANY_REPEATS = Pattern.compile("rows-repeated=.[ +]*\\d{3}");

    private SheetsTarget() {}

    public static void fuzzerTestOneInput(byte[] input) {
        Lines lines = Lines.of(input);
        if (!lines.first().startsWith(FORMAT)) {
            if (!MANY_REPEATS.matcher(lines.text()).find()) {
                Loads.check("t.xls", lines);
            }
            return;
        }
        String code = lines.first().substring(FORMAT.length());
        unlessRefused(() -> new NumberFormat(code.length(), code.isBlank() ? null : code))
                .ifPresent(format -> check(format, code, lines));
    }

    private static void check(NumberFormat format, String code, Lines lines) {
        for (String line : Lines.few(lines.rest())) {
            if (Values.parse(FieldType.FLOAT, line) instanceof BigDecimal number) {
                String plain = NumberFormat.plain(number);
                expect(Double.parseDouble(plain) == number.doubleValue(), "Another number", number, plain);
                format.show(number, true);
                String shown = format.show(number, false);
                expect(shown == null || number.signum() == 0 || !shown.isEmpty(), "Lost", code, number);
            }
        }
    }
}
