package dev.chestnut.core.link;

import dev.chestnut.core.rank.PlainText;
import java.util.Objects;
import java.util.Optional;

/**
 * Finds the differences that make two rows two things however much else they share: {@code Fund II} and {@code Fund III},
 * a debit and a credit, John and Jane at one address. A pair that has one is never {@code matched}. These are rules and not
 * learned, since a file full of near twins would teach that they don't matter.
 */
final class Objections {
    /** From here on a letter is a syllable or a word, so that one letter can make another name. */
    private static final char FIRST_DENSE_LETTER = '\u1100';

    private final StoredRows stored;
    private final Rows inputs;
    private final Emphasis emphasis;

    Objections(StoredRows stored, Rows inputs, Emphasis emphasis) {
        this.stored = stored;
        this.inputs = inputs;
        this.emphasis = emphasis;
    }

    Optional<String> to(Pair pair, int field) {
        Level level = pair.level(field);
        StoredField storedField = stored.fields.get(field);
        if (level == Level.OTHER_SIGN) {
            return Optional.of("the other sign");
        }
        if (level == Level.OTHER_NAME) {
            return Optional.of("another given name");
        }
        if (level != Level.BLANK
                && isPlainlyOther(pair, field)
                && stored.partsVariants(field, inputs)
                && isAnotherValue(pair, field)) {
            return Optional.of("another variant");
        }
        if (level == Level.BLANK
                || level == Level.EQUAL
                || level == Level.SWAPPED
                || level == Level.USUAL_OFFSET
                || (field != emphasis.name() && emphasis.reliability()[field] < Emphasis.RELIABLE)) {
            return Optional.empty();
        }
        String typed = Objects.requireNonNull(inputs.fields().get(field).cells.text(pair.input));
        String text = Objects.requireNonNull(storedField.values.cells.text(pair.stored));
        return switch (storedField.kind) {
            case CODE, WHOLE ->
                storedField.unique && level != Level.MOST_WORDS ? Optional.of("another number") : Optional.empty();
            case WORDS ->
                (level == Level.DIFFERENT && field != emphasis.name())
                                || (isOneWord(typed) && isOneWord(text))
                                || isCutOff(pair, field, typed, text)
                        ? Optional.empty()
                        : PlainText.conflict(typed, text, field == emphasis.name());
            default -> Optional.empty();
        };
    }

    /** What looks like a slip is none if other stored rows have that very value, as with sizes 38 and 39, or XS and XL. */
    private boolean isPlainlyOther(Pair pair, int field) {
        Level level = pair.level(field);
        String typed = inputs.fields().get(field).plain(pair.input);
        if (level == Level.SLIP && typed != null) {
            return typed.length() <= 3 || stored.fields.get(field).count(typed) > 1;
        }
        return level != Level.EQUAL
                && level != Level.SAME_WORDS
                && level != Level.SWAPPED
                && level != Level.USUAL_OFFSET;
    }

    /** {@code L} is short for {@code Large}, but {@code Red} is no part of {@code Dark Red}. */
    private boolean isAnotherValue(Pair pair, int field) {
        String typed = inputs.fields().get(field).plain(pair.input);
        String text = stored.fields.get(field).values.plain(pair.stored);
        return pair.level(field) != Level.SOME_WORDS || (typed + text).contains(" ");
    }

    /** What one text lacks is no conflict if its column had no room for it. */
    private boolean isCutOff(Pair pair, int field, String typed, String text) {
        return text.regionMatches(true, 0, typed, 0, Math.min(typed.length(), text.length()))
                && (typed.length() < text.length()
                        ? inputs.fields().get(field).isCutOff(pair.input)
                        : stored.fields.get(field).values.isCutOff(pair.stored));
    }

    private static boolean isOneWord(String text) {
        return text.chars().allMatch(c -> Character.isLetter(c) && c < FIRST_DENSE_LETTER);
    }
}
