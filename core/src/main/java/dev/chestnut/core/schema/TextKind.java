package dev.chestnut.core.schema;

import java.util.regex.Pattern;

/**
 * What a text is, by its shape alone. All but {@link #WORDS} are identifiers: one that is nearly right is wrong, and a
 * model can find no meaning in it.
 */
public enum TextKind {
    /** Digits that could be dialled, with the punctuation of a telephone number or with none. */
    PHONE,
    EMAIL,
    /** An order, part, account or postal code. A name with a number in it, such as Area 51 or Windows2000, is none. */
    CODE,
    WORDS;

    private static final int FEWEST_PHONE_DIGITS = 7;
    private static final int MOST_PHONE_DIGITS = 17;
    private static final int LONGEST_IDENTIFIER = 254;
    private static final int SHORTEST_CODE = 4;
    private static final int MOST_CODE_LETTERS = 4;
    private static final int YEAR_DIGITS = 4;

    private static final Pattern EXTENSION = Pattern.compile("(?i),? ?(x|ext\\.?|#) ?\\d{1,6}");

    /** Codes that hold a long run of letters, or a piece with no digit. */
    private static final Pattern SPELLED_OUT = Pattern.compile(String.join(
            "|",
            // INVOICE-2031-001, WVWZZZ1JZXW000001
            "[A-Za-z0-9][-_/#A-Za-z0-9]*",
            // INV 00417
            "[A-Z]{2,4} #?\\d{5,}",
            // An IBAN in groups of four: GB82 WEST 1234 5698 7654 32
            "[A-Z]{2}\\d{2}( [A-Z0-9]{4}){2,7}( [A-Z0-9]{1,3})?",
            // A Dutch postcode: 1012 AB
            "\\d{4} [A-Z]{2}"));

    public static TextKind of(String text) {
        String trimmed = text.strip();
        if (trimmed.length() < SHORTEST_CODE || trimmed.length() > LONGEST_IDENTIFIER) {
            return WORDS;
        }
        if (isEmail(trimmed)) {
            return EMAIL;
        }
        if (isPhone(trimmed)) {
            return PHONE;
        }
        return isCode(trimmed) ? CODE : WORDS;
    }

    public boolean isIdentifier() {
        return this != WORDS;
    }

    private static boolean isEmail(String text) {
        int at = text.indexOf('@');
        int dot = text.lastIndexOf('.');
        return at > 0 && at == text.lastIndexOf('@') && dot > at + 1 && dot < text.length() - 1 && !text.contains(" ");
    }

    private static boolean isPhone(String text) {
        int digits = 0;
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (Character.isDigit(c)) {
                digits++;
            } else if ("+().-/".indexOf(c) < 0
                    && !Character.isSpaceChar(c)
                    && Character.getType(c) != Character.DASH_PUNCTUATION) {
                return isDiallable(digits)
                        && EXTENSION.matcher(text).region(i, text.length()).matches();
            }
        }
        return isDiallable(digits);
    }

    private static boolean isDiallable(int digits) {
        return digits >= FEWEST_PHONE_DIGITS && digits <= MOST_PHONE_DIGITS;
    }

    private static boolean isCode(String text) {
        return hasDigitInEveryPiece(text)
                || (mayBeSpelledOut(text) && SPELLED_OUT.matcher(text).matches());
    }

    private static boolean hasDigitInEveryPiece(String text) {
        boolean digit = false;
        int letters = 0;
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            letters = Character.isLetter(c) ? letters + 1 : 0;
            if (c > '~' || letters > MOST_CODE_LETTERS || (c == ' ' && !digit)) {
                return false;
            }
            digit = c != ' ' && (digit || Character.isDigit(c));
        }
        return digit;
    }

    /** Every value of a load comes here, and this spares most of them the pattern. */
    private static boolean mayBeSpelledOut(String text) {
        int digits = 0;
        boolean spaced = false;
        boolean lowerCase = false;
        for (int i = 0; i < text.length() && !(spaced && lowerCase); i++) {
            char c = text.charAt(i);
            digits += c >= '0' && c <= '9' ? 1 : 0;
            spaced |= c == ' ';
            lowerCase |= c >= 'a' && c <= 'z';
        }
        return lowerCase ? !spaced && digits > YEAR_DIGITS : digits >= YEAR_DIGITS;
    }
}
