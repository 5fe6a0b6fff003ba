package dev.chestnut.core.link;

import java.util.List;

/**
 * How two values of a field agree. Each level starts with a guess of its share among pairs of rows that are one thing,
 * and among other pairs. A table of three rows is judged by those guesses, and a larger one overrules them.
 */
enum Level {
    BLANK("blank", 0, 0, 0),
    EQUAL("equal", 1, 0.6, 0.01),
    SAME_WORDS("the same words", 0.95, 0.08, 0.00005),
    SWAPPED("in another column", 0.85, 0.01, 0.00005),
    SLIP("a slip apart", 0.8, 0.07, 0.0003),
    MOST_WORDS("a longer form", 0.75, 0.06, 0.0003),
    SOME_WORDS("a part or a short form", 0.55, 0.04, 0.002),
    ALIKE_80("very alike", 0.75, 0.02, 0.0003),
    ALIKE_65("alike", 0.6, 0.02, 0.002),
    ALIKE_50("half alike", 0.45, 0.02, 0.01),
    ALIKE_35("a little alike", 0.3, 0.015, 0.03),
    ALIKE_20("hardly alike", 0.15, 0.01, 0.06),
    OTHER_NAME("another given name", 0, 0.001, 0.2),
    DIFFERENT("different", 0, 0.05, 0.8),
    USUAL_OFFSET("apart by the usual offset", 0.95, 0.001, 0.005),
    OTHER_SIGN("the other sign", 0.5, 0.005, 0.001),
    ABOVE_1("very close", 0.85, 0.04, 0.003),
    ABOVE_2("close", 0.75, 0.03, 0.005),
    ABOVE_3("close", 0.6, 0.02, 0.008),
    ABOVE_4("near", 0.45, 0.015, 0.015),
    ABOVE_5("not far", 0.3, 0.01, 0.04),
    ABOVE_6("not far", 0.15, 0.01, 0.08),
    BELOW_1("very close", 0.85, 0.04, 0.003),
    BELOW_2("close", 0.75, 0.03, 0.005),
    BELOW_3("close", 0.6, 0.02, 0.008),
    BELOW_4("near", 0.45, 0.015, 0.015),
    BELOW_5("not far", 0.3, 0.01, 0.04),
    BELOW_6("not far", 0.15, 0.01, 0.08);

    static final List<Level> ALL = List.of(values());

    /** Identifiers are given out in sequence, so two that are nearly equal are far likelier to be two than words are. */
    private static final double NEAR_IDENTIFIERS = 10;

    final String description;

    /** From 0 for nothing in common to 1. */
    final float likeness;

    private final double ofSame;
    private final double ofOthers;

    Level(String description, double likeness, double ofSame, double ofOthers) {
        this.description = description;
        this.likeness = (float) likeness;
        this.ofSame = ofSame;
        this.ofOthers = ofOthers;
    }

    /** Its place in {@link #ALL}, and in every list that has a figure for each level. */
    @SuppressWarnings("EnumOrdinal") // Kept weights carry a number that changes with this order.
    int place() {
        return ordinal();
    }

    static Level near(int step, boolean above) {
        return ALL.get((above ? ABOVE_1 : BELOW_1).place() + step);
    }

    static Level alike(double likeness) {
        if (likeness >= 0.5) {
            return likeness >= 0.8 ? ALIKE_80 : likeness >= 0.65 ? ALIKE_65 : ALIKE_50;
        }
        return likeness >= 0.35 ? ALIKE_35 : likeness >= 0.2 ? ALIKE_20 : DIFFERENT;
    }

    /** Its guessed share of the pairs that are one thing. Fellegi and Sunter call it m. */
    double shareOfSame(FieldKind kind) {
        return occursIn(kind) ? ofSame : 0;
    }

    /** Its guessed share of all other pairs, which they call u. */
    double shareOfOthers(FieldKind kind) {
        boolean identifier = kind != FieldKind.WORDS && kind != FieldKind.AMOUNT && !kind.isTime();
        boolean near = likeness > 0.4 && this != EQUAL && this != SAME_WORDS && this != SWAPPED;
        return occursIn(kind) ? ofOthers * (identifier && near ? NEAR_IDENTIFIERS : 1) : 0;
    }

    boolean occursIn(FieldKind kind) {
        return switch (this) {
            case BLANK -> false;
            case EQUAL, SLIP, DIFFERENT -> true;
            case OTHER_NAME -> kind == FieldKind.WORDS;
            default -> kind.isMeasured() == (compareTo(DIFFERENT) > 0);
        };
    }
}
