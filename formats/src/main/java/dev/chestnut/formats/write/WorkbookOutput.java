package dev.chestnut.formats.write;

import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.Option;
import dev.chestnut.core.schema.Timestamp;
import dev.chestnut.core.schema.Values;
import dev.chestnut.formats.read.DataFile;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.Collections;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.dhatim.fastexcel.RichText;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.jspecify.annotations.Nullable;

/**
 * An XLSX workbook, written a sheet at a time. A sheet's first row is its header, which is bold and stays in view. A value
 * that a cell of its type would alter is written as text instead.
 */
public final class WorkbookOutput implements Output {
    private static final int MOST_CHARACTERS = 32_767;
    private static final int MOST_DIGITS = 15;
    private static final int MOST_DECIMALS = 30;
    private static final int MOST_EXPONENT = 300;
    private static final int CELLS_PER_FLUSH = 20_000;
    private static final int WIDEST_COLUMN = 60;
    private static final int ROOM_AROUND_TEXT = 2;
    private static final int ROOM_FOR_FILTER = 3;
    private static final double MILLIS_PER_DAY = 86_400_000;

    /** Before this day, spreadsheets disagree on which date a number is. */
    private static final LocalDate FIRST_DAY = LocalDate.of(1900, 3, 1);

    private static final long DAY_ZERO = LocalDate.of(1899, 12, 30).toEpochDay();

    /** What XML can't hold or, like a carriage return, would alter, and text that would be taken for an escape of it. */
    private static final Pattern NEEDS_ESCAPE =
            Pattern.compile("[\\x00-\\x08\\x0B-\\x1F\\x{FFFE}\\x{FFFF}]|_(?=x\\p{XDigit}{4})");

    private final OutputStream out;
    private final Workbook workbook;

    /** A sheet's widths come before its rows in the file, so they fit the rows up to the first flush. */
    private final Map<Integer, Integer> widths = new HashMap<>();

    private Worksheet sheet;
    private boolean filtered;
    private boolean flushed;
    private int row;
    private int unflushed;

    /** Starts the first sheet, whose header has filters. */
    public WorkbookOutput(OutputStream out, String name) {
        this.out = out;
        this.workbook = new Workbook(out, DataFile.EXPORTING_APPLICATION, null);
        this.sheet = newSheet(workbook, name);
        this.filtered = true;
    }

    private static Worksheet newSheet(Workbook workbook, String name) {
        Worksheet sheet = workbook.newWorksheet(name);
        sheet.freezePane(0, 1);
        return sheet;
    }

    /** Ends the present sheet, and starts another. */
    public void nextSheet(String name, boolean withFilters) throws IOException {
        endSheet();
        sheet = newSheet(workbook, name);
        filtered = withFilters;
        flushed = false;
        row = 0;
        widths.clear();
    }

    private void endSheet() throws IOException {
        if (filtered && !widths.isEmpty()) {
            sheet.setAutoFilter(0, 0, row - 1, Collections.max(widths.keySet()));
        }
        flush();
        sheet.finish();
    }

    private void flush() throws IOException {
        if (!flushed) {
            widths.forEach((column, width) -> sheet.width(column, Math.min(width + ROOM_AROUND_TEXT, WIDEST_COLUMN)));
        }
        sheet.flush();
        flushed = true;
        unflushed = 0;
    }

    @Override
    public void write(List<? extends @Nullable Object> cells) throws IOException {
        if (row == Worksheet.MAX_ROWS || cells.size() > Worksheet.MAX_COLS) {
            throw tooLarge(
                    "A worksheet holds " + (Worksheet.MAX_ROWS - 1) + " rows of " + Worksheet.MAX_COLS + " columns");
        }
        for (int column = 0; column < cells.size(); column++) {
            Object cell = cells.get(column);
            if (cell != null && !writeTyped(column, cell)) {
                writeText(column, Values.text(cell));
            }
            if (cell != null && !flushed) {
                widths.merge(column, Values.text(cell).length() + (row == 0 ? ROOM_FOR_FILTER : 0), Math::max);
            }
            if (row == 0) {
                sheet.style(row, column).bold().set();
            }
        }
        row++;
        if (unflushed >= CELLS_PER_FLUSH) {
            flush();
        }
    }

    private boolean writeTyped(int column, Object cell) {
        unflushed++;
        switch (cell) {
            case Boolean flag -> sheet.value(row, column, flag);
            case BigDecimal number
            when !fits(number.stripTrailingZeros()) || (endsInZero(number) && number.scale() > MOST_DECIMALS) -> {
                return false;
            }
            case BigDecimal number
            when endsInZero(number) -> {
                sheet.value(row, column, number);
                sheet.style(row, column)
                        .format("#0." + "0".repeat(number.scale()))
                        .set();
            }
            case Number number -> sheet.value(row, column, number);
            case LocalDate date when !date.isBefore(FIRST_DAY) -> writeDays(column, days(date), "yyyy-mm-dd");
            case LocalTime time when fits(time) -> writeDays(column, days(time), clockFormat(time));
            case Timestamp stamp
            when stamp.offset() == null && fits(stamp.local()) -> {
                LocalTime time = stamp.local().toLocalTime();
                writeDays(column, days(stamp.local().toLocalDate()) + days(time), "yyyy-mm-dd " + clockFormat(time));
            }
            default -> {
                return false;
            }
        }
        return true;
    }

    /** Only a cell's format can keep the last zero of 0.10. */
    private static boolean endsInZero(BigDecimal number) {
        return number.scale() > Math.max(0, number.stripTrailingZeros().scale());
    }

    private static boolean fits(BigDecimal number) {
        int wholeDigits = number.precision() - number.scale();
        return number.precision() <= MOST_DIGITS && wholeDigits <= MOST_DIGITS && wholeDigits > -MOST_EXPONENT;
    }

    private static boolean fits(LocalTime time) {
        return time.toNanoOfDay() % 1_000_000 == 0;
    }

    private static boolean fits(LocalDateTime moment) {
        return !moment.toLocalDate().isBefore(FIRST_DAY) && moment.getYear() <= 9999 && fits(moment.toLocalTime());
    }

    private static double days(LocalDate date) {
        return (double) (date.toEpochDay() - DAY_ZERO);
    }

    private static double days(LocalTime time) {
        return Duration.ofNanos(time.toNanoOfDay()).toMillis() / MILLIS_PER_DAY;
    }

    private static String clockFormat(LocalTime time) {
        return time.toNanoOfDay() % 1_000_000_000 == 0 ? "hh:mm:ss" : "hh:mm:ss.000";
    }

    private void writeDays(int column, double days, String format) {
        sheet.value(row, column, days);
        sheet.style(row, column).format(format).set();
    }

    private void writeText(int column, String text) {
        if (text.length() > MOST_CHARACTERS) {
            throw tooLarge("A worksheet's cell holds " + MOST_CHARACTERS + " characters, and row " + row + " has "
                    + text.length() + " in column " + (column + 1));
        }
        unflushed += text.length() / 64;
        String escaped = NEEDS_ESCAPE
                .matcher(text)
                .replaceAll(match -> "_x"
                        + HexFormat.of()
                                .withUpperCase()
                                .toHexDigits(match.group().charAt(0)) + "_");
        if (escaped.strip().length() == escaped.length() && escaped.indexOf('\n') < 0) {
            sheet.inlineString(row, column, escaped);
        } else {
            // The library marks only rich text's spaces as significant.
            sheet.inlineString(
                    row, column, RichText.builder().run(escaped).end().build());
        }
    }

    private static ChestnutException tooLarge(String limit) {
        return new ChestnutException(
                ErrorCode.LIMIT_EXCEEDED,
                limit + ". Export to CSV or JSON Lines, or fewer rows with " + Option.WHERE + ".");
    }

    @Override
    public void finish() throws IOException {
        endSheet();
        workbook.finish();
        out.flush();
    }
}
