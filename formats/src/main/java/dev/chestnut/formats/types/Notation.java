package dev.chestnut.formats.types;

import dev.chestnut.api.FieldType;
import dev.chestnut.api.ReadOptions;
import dev.chestnut.api.ReadOptions.DateOrder;
import dev.chestnut.core.schema.Values;
import dev.chestnut.formats.read.CellKind;
import dev.chestnut.formats.read.NumberFormat;
import dev.chestnut.formats.read.Padding;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * How numbers and dates are written. A part is null where that is not known.
 *
 * @param decimal the decimal mark
 * @param shortYears whether years of two digits may be read, which only the user can allow
 */
public record Notation(
        @Nullable Character decimal, @Nullable DateOrder dateOrder, boolean shortYears) {

    private static final Map<String, String> BOOLEANS = Map.of(
            "yes", "true", "y", "true", "t", "true", "1", "true", "no", "false", "n", "false", "f", "false", "0",
            "false");

    /** Between a full-width character and its ASCII form. */
    private static final int FULL_WIDTH_OFFSET = '\uFF10' - '0';

    /** Five digits are the years 1927 to 2173. Fewer are as likely a year or a slip. */
    private static final Pattern DAY_COUNT = Pattern.compile("[1-9]\\d{4}(?:[.,]\\d++)?");

    private static final NumberFormat AS_DATE = new NumberFormat(0, "yyyy-mm-dd");

    /** A cell without the spaces around it, and with full-width digits and signs in their ASCII forms. */
    static String bare(String written) {
        String cell = Padding.strip(written);
        char[] narrow = null;
        for (int i = 0; i < cell.length(); i++) {
            char c = cell.charAt(i);
            if (c >= '\uFF01' && c <= '\uFF1A') {
                narrow = narrow == null ? cell.toCharArray() : narrow;
                narrow[i] = (char) (c - FULL_WIDTH_OFFSET);
            }
        }
        return narrow == null ? cell : new String(narrow);
    }

    /** What the user has said. */
    static Notation given(ReadOptions options) {
        return new Notation(options.decimal(), options.dateOrder(), options.dateOrder() != null);
    }

    /** What the columns of a file agree on, among those whose own cells settle it. */
    static Notation shownBy(Collection<ColumnProfile> columns) {
        return new Notation(
                only(columns, ColumnProfile::shownDecimal), only(columns, ColumnProfile::shownDateOrder), false);
    }

    private static <T> @Nullable T only(Collection<ColumnProfile> columns, Function<ColumnProfile, Optional<T>> shown) {
        List<T> all = columns.stream()
                .flatMap(column -> shown.apply(column).stream())
                .distinct()
                .toList();
        return all.size() == 1 ? all.getFirst() : null;
    }

    /**
     * A cell in the form that is stored for a type, or null if it doesn't fit, or if its meaning hangs on what is not
     * known. Since the type is given, more fits than would ever be inferred: 007, (5), yes, 20310605, and 45366
     * as a spreadsheet counts days.
     */
    public @Nullable String read(String written, CellKind kind, FieldType type) {
        String cell = bare(written);
        return switch (type) {
            case STRING -> written;
            case INTEGER, LONG, FLOAT -> number(cell, kind, type);
            case BOOLEAN -> ColumnProfile.isBoolean(cell) ? cell : BOOLEANS.get(cell.toLowerCase(Locale.ROOT));
            case DATE, TIMESTAMP -> date(cell, type);
            case TIME -> time(cell);
            case UUID -> ColumnProfile.isUuid(cell) ? cell : null;
        };
    }

    /**
     * A cell of a field that is text now, spelled as it was stored while the field had another type. A cell that would not
     * have been taken for that type, such as 007 among numbers, stays as it is.
     *
     * @param readsMoney whether an amount loses its currency sign
     */
    public String respell(String written, CellKind kind, FieldType former, boolean readsMoney) {
        String cell = bare(written);
        int traits = Numbers.traits(cell, kind == CellKind.NUMBER || decimal == null ? '.' : decimal);
        String stored = switch (former) {
            case STRING -> null;
            case INTEGER, LONG, FLOAT ->
                (traits & (Numbers.CODE | (readsMoney ? 0 : Numbers.MONEY) | Numbers.DOUBTFUL)) != 0
                        ? null
                        : number(cell, kind, former == FieldType.FLOAT ? former : FieldType.LONG);
            case DATE, TIMESTAMP -> WrittenDate.parse(cell) == null ? null : date(cell, former);
            case TIME -> time(cell);
            case BOOLEAN -> ColumnProfile.isBoolean(cell) ? cell.toLowerCase(Locale.ROOT) : null;
            case UUID -> ColumnProfile.isUuid(cell) ? cell.toLowerCase(Locale.ROOT) : null;
        };
        return stored == null ? written : stored;
    }

    /** A cell as a number, or null if it is none. Where the decimal mark is not known, a point is tried first. */
    public @Nullable BigDecimal figure(String written, CellKind kind) {
        String cell = bare(written);
        String number = number(cell, kind, FieldType.FLOAT);
        number = number == null && decimal == null ? Numbers.read(cell, '.', FieldType.FLOAT) : number;
        return number == null ? null : (BigDecimal) Values.parse(FieldType.FLOAT, number);
    }

    private @Nullable String number(String cell, CellKind kind, FieldType type) {
        if (kind == CellKind.NUMBER || decimal != null) {
            return Numbers.read(cell, kind == CellKind.NUMBER || decimal == null ? '.' : decimal, type);
        }
        if (Numbers.traits(cell, '.') == 0) {
            return Numbers.read(cell, ',', type);
        }
        return cell.contains(",") && Numbers.traits(cell, ',') != 0 ? null : Numbers.read(cell, '.', type);
    }

    private @Nullable String date(String cell, FieldType type) {
        if (cell.length() >= 5
                && Numbers.isDigit(cell.charAt(4))
                && DAY_COUNT.matcher(cell).matches()) {
            return date(Objects.requireNonNull(AS_DATE.show(new BigDecimal(cell.replace(',', '.')), false)), type);
        }
        boolean compact = cell.length() == 8 && WrittenTime.number(cell, 0, 8) >= 0;
        WrittenDate date = WrittenDate.parse(
                compact ? cell.substring(0, 4) + "/" + cell.substring(4, 6) + "/" + cell.substring(6) : cell);
        LocalDate day = date == null ? null : day(date);
        if (date == null || day == null) {
            return null;
        }
        WrittenTime time = date.time();
        if (time != null && type == FieldType.DATE) {
            return time.isMidnight() ? day.toString() : null;
        }
        return date.verbatim() ? cell : time == null ? day.toString() : day + "T" + time.iso();
    }

    @Nullable
    LocalDate day(WrittenDate date) {
        if (date.shortYear()) {
            if (!shortYears || dateOrder == null) {
                return null;
            }
            boolean yearFirst = dateOrder == DateOrder.YMD && date.order() == DateOrder.DMY;
            return yearFirst
                    ? new WrittenDate(date.first(), date.second(), date.third(), null, true, null, false).in(dateOrder)
                    : date.in(dateOrder);
        }
        if (dateOrder != null && dateOrder != DateOrder.YMD) {
            return date.in(dateOrder);
        }
        LocalDate dayFirst = date.in(DateOrder.DMY);
        LocalDate monthFirst = date.in(DateOrder.MDY);
        return dayFirst == null ? monthFirst : monthFirst == null || monthFirst.equals(dayFirst) ? dayFirst : null;
    }

    private static @Nullable String time(String cell) {
        WrittenTime time = WrittenTime.parse(cell, 0);
        return time == null || !time.offset().isEmpty() ? null : time.verbatim() ? cell : time.iso();
    }
}
