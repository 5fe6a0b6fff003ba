package dev.chestnut.core.rank;

/**
 * A run of letters, a number or one ideograph.
 *
 * @param text lower-case ASCII, unless it is an ideograph or a symbol
 * @param chunk which run between spaces it stands in: {@code KX-4410} is two words of one chunk
 * @param clause which part of the text it stands in, where commas, brackets and dashes divide it
 * @param aside whether it stands in brackets
 */
record Word(String text, Kind kind, int chunk, int clause, boolean aside) {
    enum Kind {
        LETTERS,
        NUMBER,
        /** An ideograph, or a symbol in a text that has nothing else. It is equal to another or not, never close. */
        SIGN
    }

    boolean isLetters() {
        return kind == Kind.LETTERS;
    }

    boolean isNumber() {
        return kind == Kind.NUMBER;
    }

    int length() {
        return text.length();
    }
}
