package dev.chestnut.formats.types;

import dev.chestnut.api.FieldType;
import dev.chestnut.api.ReadOptions.DateOrder;
import dev.chestnut.formats.read.CellKind;
import java.util.HexFormat;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What the cells of one column of one file look like, gathered in constant memory. */
public final class ColumnProfile {
    /** With this much ordinary text a column is text, and no remark on it would help. */
    private static final int PLAINLY_TEXT = 1000;

    private static final int UUID_LENGTH = 36;

    final Notation given;
    final @Nullable FieldType declared;
    final NumberProfile numbers = new NumberProfile();
    final DateProfile dates;
    final Sightings times = new Sightings();
    final Sightings booleans = new Sightings();
    final Sightings uuids = new Sightings();
    final Sightings others = new Sightings();
    final TextProfile text = new TextProfile();

    /** Whether a cell has spaces around it, or full-width characters. */
    boolean needsCleaning;

    boolean hasRespelledTime;
    boolean hasSureTime;
    boolean hasQuotedBoolean;
    private boolean plainlyText;
    private long values;
    private long empty;
    private long typedNumbers;
    private int longest;

    ColumnProfile(Notation given, @Nullable FieldType declared) {
        this.declared = declared;
        this.given = given;
        this.dates = new DateProfile(given);
    }

    void add(String written, CellKind kind, long line) {
        values++;
        empty += written.isEmpty() ? 1 : 0;
        typedNumbers += kind == CellKind.NUMBER ? 1 : 0;
        longest = Math.max(longest, written.length());
        text.add(written);
        if (plainlyText) {
            return;
        }
        String cell = kind == CellKind.TEXT ? Notation.bare(written) : written;
        needsCleaning |= !cell.equals(written);
        if (numbers.add(cell, kind, line) || dates.add(cell, line) || addTime(cell, line)) {
            return;
        }
        if (isBoolean(cell)) {
            booleans.add(cell, line);
            hasQuotedBoolean |= kind == CellKind.STRING;
        } else if (isUuid(cell)) {
            uuids.add(cell, line);
        } else {
            others.add(cell, line);
            plainlyText =
                    others.count() >= PLAINLY_TEXT && 2 * others.count() > values && !ColumnReading.areGaps(others);
        }
    }

    private boolean addTime(String cell, long line) {
        WrittenTime time = WrittenTime.parse(cell, 0);
        if (time == null || !time.offset().isEmpty()) {
            return false;
        }
        times.add(cell, line);
        hasRespelledTime |= !time.verbatim();
        hasSureTime |= !time.doubtful();
        return true;
    }

    static boolean isBoolean(String cell) {
        return cell.equalsIgnoreCase("true") || cell.equalsIgnoreCase("false");
    }

    static boolean isUuid(String cell) {
        if (cell.length() != UUID_LENGTH) {
            return false;
        }
        for (int i = 0; i < UUID_LENGTH; i++) {
            boolean dash = i == 8 || i == 13 || i == 18 || i == 23;
            if (dash ? cell.charAt(i) != '-' : !HexFormat.isHexDigit(cell.charAt(i))) {
                return false;
            }
        }
        return true;
    }

    /** How many cells have a value. */
    public long values() {
        return values;
    }

    public CellKind usualKind() {
        return 2 * typedNumbers > values ? CellKind.NUMBER : CellKind.TEXT;
    }

    public boolean hasEmptyText() {
        return empty > 0;
    }

    /** The length of the longest cell. */
    public int longest() {
        return longest;
    }

    boolean isPlainlyText() {
        return plainlyText;
    }

    /** Only a column of nothing but numbers speaks for its file. */
    Optional<Character> shownDecimal() {
        boolean sound = declared == null
                && numbers.all.count() == values
                && !numbers.codes.any()
                && !(numbers.onlyPoint.any() && numbers.onlyComma.any());
        return sound ? numbers.shownMark() : Optional.empty();
    }

    Optional<DateOrder> shownDateOrder() {
        boolean sound = dates.all.count() == values && !(dates.onlyDayFirst.any() && dates.onlyMonthFirst.any());
        return sound ? dates.shownOrder() : Optional.empty();
    }
}
