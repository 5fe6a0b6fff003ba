package dev.chestnut.formats.types;

import com.google.common.base.CharMatcher;
import dev.chestnut.core.schema.TextKind;
import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What one cell looks like to a person who wants to find its row. */
enum TextShape {
    /** A name, a title, an email, or a code with letters in it. */
    LETTERED,
    /** A phone or a code of digits that no amount or date is written like: (415) 555-0142, 100-2345-9981, 00417. */
    CODE,
    /** Digits alone, which only the rest of the column can tell from an amount. */
    DIGITS,
    /** A code only if its heading says so: 12-34-56 may be a date, 1000-2000 a range and 555 010 an amount. */
    PERHAPS_CODE,
    PROSE,
    OTHER;

    private static final int LONGEST_PHRASE = 120;
    private static final int MOST_WORDS = 14;
    private static final int SHORTEST_HASH = 16;

    /** Tracking and chassis numbers mix capitals and digits as a hash does, but are no longer than this. */
    private static final int LONGEST_MIXED_CODE = 24;

    private static final int LONGEST_DIGIT_CODE = 40;
    private static final int FEWEST_CODE_DIGITS = 5;

    private static final Pattern IBAN = Pattern.compile("[A-Z]{2}\\d{2}[A-Z0-9]{11,27}");
    private static final Pattern TWO_NUMBERS = Pattern.compile("([\\d.]{1,9}) ?[-/\\p{Pd}] ?([\\d.]{1,9})");
    private static final Pattern YEAR = Pattern.compile("(19|20)\\d\\d");
    private static final CharMatcher NOT_IN_CODES = CharMatcher.anyOf(",:%<>=~*$'\"");

    static TextShape of(String cell) {
        if (cell.length() > LONGEST_PHRASE || CharMatcher.is(' ').countIn(cell) >= MOST_WORDS) {
            return PROSE;
        }
        if (cell.codePoints().noneMatch(Character::isLetter)) {
            return ofDigits(cell.strip());
        }
        boolean typed = ColumnProfile.isBoolean(cell) || WrittenDate.parse(cell) != null;
        return typed || isForMachines(cell) ? OTHER : LETTERED;
    }

    private static TextShape ofDigits(String cell) {
        if (cell.length() > LONGEST_DIGIT_CODE) {
            return OTHER;
        }
        if (DigitsProfile.isDigits(cell)) {
            return cell.charAt(0) == '0' && TextKind.of(cell).isIdentifier() ? CODE : DIGITS;
        }
        TextKind kind = TextKind.of(cell);
        if (!kind.isIdentifier() || NOT_IN_CODES.matchesAnyOf(cell) || isForMachines(cell)) {
            return OTHER;
        }
        int number = Numbers.traits(cell, '.');
        if ((number & (Numbers.NEGATIVE | Numbers.MONEY)) != 0) {
            return OTHER;
        }
        if (cell.charAt(0) == '+' && kind == TextKind.PHONE && (number & Numbers.FRACTION) == 0) {
            return CODE;
        }
        boolean doubtful = number != 0
                || Numbers.traits(cell, ',') != 0
                || CharMatcher.inRange('0', '9').countIn(cell) < FEWEST_CODE_DIGITS
                || WrittenDate.parse(cell) != null
                || isRangeOrMonth(cell);
        return doubtful ? PERHAPS_CODE : CODE;
    }

    /** 1000-2000, 2030/31 and 2031-06, but not 555-0142 or 94110-1234. */
    private static boolean isRangeOrMonth(String cell) {
        Matcher two = TWO_NUMBERS.matcher(cell);
        if (!two.matches()) {
            return false;
        }
        String from = two.group(1);
        String to = two.group(2);
        return cell.indexOf('.') >= 0
                || (YEAR.matcher(from).matches()
                        && (to.length() <= 2 || YEAR.matcher(to).matches()))
                || (from.length() <= 2 && YEAR.matcher(to).matches())
                || (from.endsWith("0") && !to.startsWith("0") && (to.endsWith("0") || to.endsWith("99")));
    }

    private static boolean isForMachines(String cell) {
        boolean structured =
                (cell.startsWith("[") && cell.endsWith("]")) || (cell.startsWith("{") && cell.endsWith("}"));
        return structured || cell.contains("://") || (cell.length() >= SHORTEST_HASH && isHash(cell));
    }

    /** One word in which letters and digits keep taking turns, unless it is a code that people do read out. */
    private static boolean isHash(String cell) {
        int turns = 0;
        boolean hexadecimal = true;
        boolean lowerCase = false;
        boolean wasDigit = false;
        for (int i = 0; i < cell.length(); i++) {
            char c = cell.charAt(i);
            if (c == ' ' || c == '@' || c > '~') {
                return false;
            }
            hexadecimal &= c == '-' || HexFormat.isHexDigit(c);
            lowerCase |= Character.isLowerCase(c);
            if (Character.isLetterOrDigit(c)) {
                turns += i > 0 && Numbers.isDigit(c) != wasDigit ? 1 : 0;
                wasDigit = Numbers.isDigit(c);
            }
        }
        if (hexadecimal) {
            return turns >= 3 || lowerCase;
        }
        return turns >= 5
                && (lowerCase
                        || (cell.length() > LONGEST_MIXED_CODE
                                && !IBAN.matcher(cell).matches()));
    }
}
