package dev.chestnut.formats.write;

import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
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
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Pattern;
import org.dhatim.fastexcel.RichText;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.jspecify.annotations.Nullable;

/** An XLSX workbook of one sheet. A value that a cell of its type would alter is written as text instead. */
public final class WorkbookOutput implements Output {
    private static final int MOST_CHARACTERS = 32_767;
    private static final int MOST_DIGITS = 15;
    private static final int MOST_DECIMALS = 30;
    private static final int MOST_EXPONENT = 300;
    private static final int CELLS_PER_FLUSH = 20_000;
    private static final double MILLIS_PER_DAY = 86_400_000;

    /** Before this day, spreadsheets disagree on which date a number is. */
    private static final LocalDate FIRST_DAY = LocalDate.of(1900, 3, 1);

    private static final long DAY_ZERO = LocalDate.of(1899, 12, 30).toEpochDay();

    /** What XML can't hold or, like a carriage return, would alter, and text that would be taken for an escape of it. */
    private static final Pattern NEEDS_ESCAPE =
            Pattern.compile("[\\x00-\\x08\\x0B-\\x1F\\x{FFFE}\\x{FFFF}]|_(?=x\\p{XDigit}{4})");

    private final OutputStream out;
    private final Workbook workbook;
    private final Worksheet sheet;
    private int row;
    private int unflushed;

    public WorkbookOutput(OutputStream out) {
        this.out = out;
        this.workbook = new Workbook(out, DataFile.EXPORTING_APPLICATION, null);
        this.sheet = workbook.newWorksheet("Sheet1");
        sheet.freezePane(0, 1);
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
        }
        row++;
        if (unflushed >= CELLS_PER_FLUSH) {
            sheet.flush();
            unflushed = 0;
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
                ErrorCode.LIMIT_EXCEEDED, limit + ". Export to CSV or JSON Lines, or fewer rows with --where.");
    }

    @Override
    public void finish() throws IOException {
        workbook.finish();
        out.flush();
    }
}
