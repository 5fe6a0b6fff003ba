package dev.chestnut.formats.read;

import com.google.common.base.CharMatcher;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a worksheet's number format makes of a number. Only the format tells a date from a count of days, and the
 * postal code 00417 from 417.
 *
 * @param mask for a code, a zero for each of its digits, and what stands between them
 */
record SheetFormat(Meaning meaning, String mask) {
    enum Meaning {
        NUMBER,
        CODE,
        DATE,
        TIMESTAMP,
        TIME,
        DURATION
    }

    private static final Pattern LITERALS =
            Pattern.compile("\"[^\"]*+\"|[\\\\_*].|\\[(?![hms]++])[^]]*+]|general|am/pm|a/p");
    private static final long MILLIS_PER_DAY = Duration.ofDays(1).toMillis();
    private static final int LAST_DAY = 2_958_465;

    /** 29 February 1900, which never was, but which workbooks count. */
    private static final int PHANTOM_DAY = 60;

    private static final int LONGEST_PLAIN = 400;

    static SheetFormat of(int id, @Nullable String code) {
        if (code == null) {
            // The built-in formats of East Asian and Thai versions, whose codes no workbook spells out.
            boolean time = id >= 32 && id <= 35;
            boolean date = (id >= 27 && id <= 36) || (id >= 50 && id <= 58) || (id >= 71 && id <= 74);
            return new SheetFormat(time ? Meaning.TIME : date ? Meaning.DATE : Meaning.NUMBER, "");
        }
        String mask = code.replaceFirst(";.*", "").replaceAll("[\\\\\"]", "");
        if (mask.matches("0[-0 ]*0")) {
            return new SheetFormat(Meaning.CODE, mask);
        }
        String bare = LITERALS.matcher(code.toLowerCase(Locale.ROOT)).replaceAll("");
        boolean time = bare.contains("h") || bare.contains("s");
        boolean date = bare.contains("y") || bare.contains("d") || (bare.contains("m") && !time);
        if (date) {
            return new SheetFormat(time ? Meaning.TIMESTAMP : Meaning.DATE, "");
        }
        return new SheetFormat(bare.contains("[") ? Meaning.DURATION : time ? Meaning.TIME : Meaning.NUMBER, "");
    }

    /** The number as a code, or a date or time in ISO 8601; null if it is just a number. */
    @Nullable
    String show(BigDecimal number, boolean countsFrom1904) {
        if (meaning == Meaning.NUMBER || number.signum() < 0) {
            return null;
        }
        if (meaning == Meaning.CODE) {
            return code(plain(number));
        }
        if (number.doubleValue() >= LAST_DAY + 1) {
            return null;
        }
        long millis = Math.round(number.doubleValue() * MILLIS_PER_DAY);
        long day = millis / MILLIS_PER_DAY;
        LocalTime time = LocalTime.MIDNIGHT.plus(Duration.ofMillis(millis % MILLIS_PER_DAY));
        String clock = DateTimeFormatter.ISO_LOCAL_TIME.format(time);
        if (meaning == Meaning.DURATION && day > 0) {
            return Duration.ofMillis(millis).toHours() + clock.substring(2);
        }
        if (day == 0 && (meaning == Meaning.TIME || meaning == Meaning.DURATION || !countsFrom1904)) {
            return clock;
        }
        String date = date(day, countsFrom1904);
        return meaning == Meaning.DATE && time.equals(LocalTime.MIDNIGHT) ? date : date + "T" + clock;
    }

    private @Nullable String code(String digits) {
        if (digits.contains(".") || digits.length() > CharMatcher.is('0').countIn(mask)) {
            return null;
        }
        char[] code = mask.toCharArray();
        for (int at = code.length - 1, left = digits.length(); left > 0; at--) {
            code[at] = code[at] == '0' ? digits.charAt(--left) : code[at];
        }
        return new String(code);
    }

    private static String date(long day, boolean countsFrom1904) {
        if (countsFrom1904) {
            return LocalDate.of(1904, 1, 1).plusDays(day).toString();
        }
        return day == PHANTOM_DAY
                ? "1900-02-29"
                : LocalDate.of(1899, 12, day < PHANTOM_DAY ? 31 : 30)
                        .plusDays(day)
                        .toString();
    }

    /** The shortest decimal that means the same binary number: what was typed, where a file has 1.1000000000000001. */
    static String plain(BigDecimal number) {
        if (number.scale() == 0) {
            return number.toString();
        }
        if (Math.abs((long) number.scale()) > LONGEST_PLAIN || !Double.isFinite(number.doubleValue())) {
            return number.toString();
        }
        return BigDecimal.valueOf(number.doubleValue()).stripTrailingZeros().toPlainString();
    }
}
