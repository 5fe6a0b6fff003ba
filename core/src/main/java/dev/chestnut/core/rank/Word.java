package dev.chestnut.core.rank;

/**
 * A run of letters, a number or one ideograph.
 *
 * @param text lower-case ASCII, unless it is a sign
 * @param key the same for a word's singular and plural, and for {@code 03}, {@code 3rd}, {@code third} and {@code III}
 * @param chunk which run between spaces it stands in: {@code KX-4410} is two words of one chunk
 * @param clause which part of the text it stands in, where commas, brackets and dashes divide it
 * @param aside whether it stands in brackets
 * @param letters a bit for each letter that it holds
 */
record Word(String text, String key, Kind kind, int chunk, int clause, boolean aside, int letters) {
    enum Kind {
        LETTERS,
        DIGITS,
        /** An ideograph, or a symbol in a text that has nothing else. It is equal to another or not, never close. */
        SIGN
    }

    static Word of(String text, Kind kind, int chunk, int clause, boolean aside) {
        String key = switch (kind) {
            case LETTERS -> Numerals.valueOf(text).orElseGet(() -> singular(text));
            case DIGITS -> Numerals.withoutIdleZeros(text);
            case SIGN -> text;
        };
        return new Word(
                text, key, kind, chunk, clause, aside, kind == Kind.LETTERS ? EditDistance.letterBits(text) : 0);
    }

    /** A number that is read otherwise, in this word's place. */
    Word asNumber(String spelled, String digits) {
        return new Word(spelled, digits, kind, chunk, clause, aside, EditDistance.letterBits(spelled));
    }

    boolean isLetters() {
        return kind == Kind.LETTERS;
    }

    boolean isDigits() {
        return kind == Kind.DIGITS;
    }

    /** Whether it is a number, in digits or spelled out. */
    boolean isNumber() {
        return kind != Kind.SIGN && key.charAt(0) <= '9';
    }

    /** Whether it is a number or a single letter, as in {@code Depot 2} and {@code Line B}. */
    boolean isLabel() {
        return isNumber() || (isLetters() && length() == 1);
    }

    int length() {
        return text.length();
    }

    private static String singular(String word) {
        int length = word.length();
        if (length < 4 || !word.endsWith("s") || word.endsWith("ss")) {
            return word;
        }
        if (length > 4 && word.endsWith("ies")) {
            return word.substring(0, length - 3) + "y";
        }
        boolean hissing =
                word.endsWith("sses") || word.endsWith("xes") || word.endsWith("ches") || word.endsWith("shes");
        return word.substring(0, length - (hissing ? 2 : 1));
    }
}
