package dev.chestnut.core.schema;

/**
 * What a text is, by its shape alone. All but {@link #WORDS} are identifiers: one that is nearly right is wrong, and a
 * model can find no meaning in it.
 */
public enum TextKind {
    /** Digits that could be dialled, with the punctuation of a telephone number or with none. */
    PHONE,
    EMAIL,
    /** An order, part or postal code: each piece between spaces has a digit, and none holds a long word. */
    CODE,
    WORDS;

    private static final int FEWEST_PHONE_DIGITS = 7;
    private static final int MOST_PHONE_DIGITS = 17;
    private static final int LONGEST_IDENTIFIER = 254;
    private static final int SHORTEST_CODE = 4;
    private static final int MOST_CODE_LETTERS = 4;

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
                return false;
            }
        }
        return digits >= FEWEST_PHONE_DIGITS && digits <= MOST_PHONE_DIGITS;
    }

    private static boolean isCode(String text) {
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
}
