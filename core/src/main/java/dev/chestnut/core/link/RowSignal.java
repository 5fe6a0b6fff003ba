package dev.chestnut.core.link;

import java.util.List;

/**
 * What is measured of two rows as wholes, each from 0 to 1. These catch what the fields alone miss: a word that stands in
 * another column, and one long text that carries the whole identity.
 */
enum RowSignal {
    /** The cosine of all their text's weighted trigrams. */
    TRIGRAMS,
    /** The cosine of all their text's weighted words. */
    WORDS,
    /** How much of the shorter row's trigrams the longer has. */
    CONTAINED,
    /** How rare the rarest code is that both have within their text. */
    SHARED_CODE,
    /** Whether each has a number or code within its text that the other lacks. */
    OTHER_CODE,
    /** The mean likeness of the compared fields, where a more telling field counts for more. */
    LIKENESS,
    /** The likeness of the most telling field of words. */
    NAME,
    /** The share of the fields that is blank on either side, by how telling they are. */
    BLANK,
    /** How alike the row is to the least of its first four candidates. Among many near twins, a likeness means less. */
    CROWD,
    /** Whether there is an {@linkplain Objections objection}. */
    CONFLICT;

    static final List<RowSignal> ALL = List.of(values());

    /** Its place in {@link #ALL}, and among a blend's signals. */
    @SuppressWarnings("EnumOrdinal") // Kept weights carry a number that changes with this order.
    int place() {
        return ordinal();
    }
}
