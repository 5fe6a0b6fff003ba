package dev.chestnut.formats.types;

import com.google.common.base.CharMatcher;
import com.google.common.collect.EnumMultiset;
import com.google.common.collect.Multiset;
import dev.chestnut.core.schema.TextKind;

/** Judges from a sample whether a column holds what people would type to find a row: names, addresses, phones, codes. */
final class TextProfile {
    private static final int SAMPLED_IN_FULL = 1000;

    /** A prime, so that the sample doesn't keep step with a pattern in the rows. */
    private static final int THEN_ONE_IN = 61;

    /** A number with its area code has at least this many digits, which few counts of anything reach. */
    private static final int FULL_PHONE_DIGITS = 9;

    /** Among this many cells of plain digits, one that is clearly a code speaks for them all. */
    private static final int DIGITS_PER_CODE = 50;

    private final Multiset<TextShape> shapes = EnumMultiset.create(TextShape.class);
    private final DigitsProfile digits = new DigitsProfile();
    private long seen;
    private long phones;
    private long fullPhones;
    private long internationalPhones;

    void add(String cell) {
        if (seen++ >= SAMPLED_IN_FULL && seen % THEN_ONE_IN != 0) {
            return;
        }
        TextShape shape = TextShape.of(cell);
        shapes.add(shape);
        if (shape == TextShape.DIGITS) {
            digits.add(cell.strip());
        }
        if (shape != TextShape.OTHER && TextKind.of(cell) == TextKind.PHONE) {
            boolean full = CharMatcher.inRange('0', '9').countIn(cell) >= FULL_PHONE_DIGITS;
            phones++;
            fullPhones += full ? 1 : 0;
            internationalPhones += full && shape == TextShape.CODE && cell.startsWith("+") ? 1 : 0;
        }
    }

    /** Whether the cells are phones, which stay text even when they are written as numbers. */
    boolean holdsPhones(Heading heading) {
        long likely = switch (heading) {
            case PHONE -> phones;
            case PERHAPS_PHONE -> fullPhones;
            case IDENTIFIER, SILENT -> internationalPhones;
            case MEASURE -> 0;
        };
        return isMost(likely);
    }

    /** Whether the cells are plain whole numbers that name things. */
    boolean holdsNumberedThings(Heading heading) {
        return isMost(shapes.count(TextShape.DIGITS)) && digits.areIdentifiers(heading, seen);
    }

    boolean isTypedByPeople(Heading heading) {
        long codes = heading == Heading.MEASURE ? 0 : shapes.count(TextShape.CODE);
        long plain = shapes.count(TextShape.DIGITS);
        long typeable = shapes.count(TextShape.LETTERED)
                + codes
                + (codes * DIGITS_PER_CODE >= plain || digits.areIdentifiers(heading, seen) ? plain : 0)
                + (heading == Heading.IDENTIFIER ? shapes.count(TextShape.PERHAPS_CODE) : 0);
        return holdsPhones(heading) || (isMost(typeable) && 4L * shapes.count(TextShape.PROSE) <= shapes.size());
    }

    private boolean isMost(long cells) {
        return 2 * cells > shapes.size();
    }
}
