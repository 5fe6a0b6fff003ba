package dev.chestnut.core.schema;

import dev.chestnut.api.FieldType;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.text.Normalizer;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.UUID;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What each type's stored text means. Cells are stored as text, so that retyping a field rewrites nothing, and every
 * reader gives that text its meaning here.
 *
 * <p>A parsed value is a {@code String} (string, uuid), {@code BigDecimal} (all three number types), {@code Boolean},
 * {@code LocalDate}, {@code LocalTime} or {@link Timestamp}.
 */
public final class Values {
    /** Keeps a cell such as {@code 1e999999999} from costing gigabytes when it is summed or spelled out. */
    public static final int MAX_DIGITS = 1000;

    private static final BigDecimal MIN_INTEGER = BigDecimal.valueOf(Integer.MIN_VALUE);
    private static final BigDecimal MAX_INTEGER = BigDecimal.valueOf(Integer.MAX_VALUE);
    private static final Pattern UUID_TEXT = Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

    private Values() {}

    /** The value that a text stands for, or null if it doesn't fit the type. Only plain and ISO 8601 forms fit. */
    public static @Nullable Object parse(FieldType type, String text) {
        try {
            return switch (type) {
                case STRING -> text;
                case INTEGER -> integer(text);
                case LONG -> whole(text);
                case FLOAT -> number(text);
                case BOOLEAN -> bool(text);
                case DATE -> date(text);
                case TIMESTAMP -> Timestamp.parse(text);
                case TIME -> LocalTime.parse(text);
                case UUID -> UUID_TEXT.matcher(text).matches() ? text.toLowerCase(Locale.ROOT) : null;
            };
        } catch (DateTimeException | NumberFormatException unfit) {
            return null;
        }
    }

    /** Orders two parsed values of one type. */
    public static int compare(Object left, Object right) {
        return switch (left) {
            case String text -> compareText(text, (String) right);
            case BigDecimal number -> number.compareTo((BigDecimal) right);
            case Boolean flag -> flag.compareTo((Boolean) right);
            case LocalDate date -> date.compareTo((LocalDate) right);
            case LocalTime time -> time.compareTo((LocalTime) right);
            case Timestamp timestamp -> timestamp.instant().compareTo(((Timestamp) right).instant());
            default -> throw notAValue(left);
        };
    }

    /** Orders text by code point, which is the order of its UTF-8 bytes and so that of every store. */
    public static int compareText(String left, String right) {
        int shared = Math.min(left.length(), right.length());
        for (int i = 0; i < shared; i++) {
            if (left.charAt(i) != right.charAt(i)) {
                return Integer.compare(left.codePointAt(i), right.codePointAt(i));
            }
        }
        return Integer.compare(left.length(), right.length());
    }

    /** The one text that all equal values share: what indexes and row ids hold. It parses back to an equal value. */
    public static String identity(Object value) {
        return switch (value) {
            case BigDecimal number -> number.stripTrailingZeros().toPlainString();
            case Timestamp timestamp -> timestamp.instant().toString();
            default -> text(value);
        };
    }

    /** A value as people read it, keeping what {@link #identity} drops: trailing zeros and the offset from UTC. */
    public static String text(Object value) {
        return switch (value) {
            case String text -> text;
            case BigDecimal number -> number.toPlainString();
            case LocalTime time -> DateTimeFormatter.ISO_LOCAL_TIME.format(time);
            default -> value.toString();
        };
    }

    /** A parsed value as the API returns it: see {@link dev.chestnut.api.Chestnut}. */
    public static Object present(FieldType type, Object value) {
        return switch (type) {
            case INTEGER -> ((BigDecimal) value).intValueExact();
            case FLOAT, BOOLEAN -> value;
            case STRING, LONG, DATE, TIMESTAMP, TIME, UUID -> text(value);
        };
    }

    /** Text as it is stored and compared: in Unicode's composed form. */
    public static String nfc(String text) {
        return Normalizer.normalize(text, Normalizer.Form.NFC);
    }

    private static @Nullable BigDecimal number(String text) {
        if (text.length() > MAX_DIGITS) {
            return null;
        }
        for (int i = 0; i < text.length(); i++) {
            // BigDecimal would read the digits of any script.
            if (text.charAt(i) > 'e') {
                return null;
            }
        }
        BigDecimal number = new BigDecimal(text);
        long plainLength = Math.max(number.precision() - (long) number.scale(), 1) + Math.max(number.scale(), 0);
        return plainLength <= MAX_DIGITS - 2 ? number : null;
    }

    private static @Nullable BigDecimal whole(String text) {
        BigDecimal number = number(text);
        if (number == null || number.scale() == 0) {
            return number;
        }
        return number.stripTrailingZeros().scale() <= 0 ? number.setScale(0, RoundingMode.UNNECESSARY) : null;
    }

    private static @Nullable BigDecimal integer(String text) {
        BigDecimal number = whole(text);
        boolean fits = number != null && number.compareTo(MIN_INTEGER) >= 0 && number.compareTo(MAX_INTEGER) <= 0;
        return fits ? number : null;
    }

    private static @Nullable Boolean bool(String text) {
        if (text.equalsIgnoreCase("true")) {
            return true;
        }
        return text.equalsIgnoreCase("false") ? Boolean.FALSE : null;
    }

    private static @Nullable LocalDate date(String text) {
        // A formatter takes ten times as long, and this runs for each cell that is indexed or compared.
        if (text.length() != "2000-01-01".length()) {
            return null;
        }
        int digits = 0;
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if ((i == 4 || i == 7) ? c != '-' : (c < '0' || c > '9')) {
                return null;
            }
            digits = c == '-' ? digits : 10 * digits + (c - '0');
        }
        return LocalDate.of(digits / 10_000, digits / 100 % 100, digits % 100);
    }

    private static IllegalArgumentException notAValue(Object value) {
        return new IllegalArgumentException("Not a parsed value: " + value.getClass());
    }
}
