package dev.chestnut.core.rank;

/**
 * What is measured about a query and a value. A share runs from 0 to 1. A word's weight is less if it says little in
 * any text, or if many of the candidates have it.
 */
public enum Signal {
    /** 0 without a model. */
    COSINE(1),

    // The letters, whatever the words
    TRIGRAMS(1),
    TRIGRAMS_OF_QUERY(1),
    TRIGRAMS_OF_VALUE(1),
    RARE_TRIGRAMS_OF_QUERY(1),
    BIGRAMS(1),
    SLIPS(-1),
    SPELLING(1),
    SPELLING_IN_ANY_ORDER(1),
    SOUND(1),
    CONSONANTS(1),
    UNSHARED_LETTERS(-1),
    SUBSEQUENCE_OF_QUERY(1),
    SUBSEQUENCE_OF_VALUE(1),
    LONGEST_RUN(1),
    SAME_START(1),
    SAME_END(1),
    SAME_FIRST_LETTER(1),
    LENGTH_RATIO(0),
    QUERY_LENGTH(0),
    QUERY_WORDS(0),

    // The share of each side's words that are linked to the other's
    QUERY_COVERED(1),
    VALUE_COVERED(1),
    BOTH_COVERED(1),
    EITHER_COVERED(1),
    /** The cosine of the two sides' weights, which a rare word sways more than the shares do. */
    WEIGHTED_OVERLAP(1),
    QUERY_SURELY_COVERED(1),
    VALUE_SURELY_COVERED(1),
    QUERY_LETTERS_COVERED(1),
    VALUE_LETTERS_COVERED(1),
    QUERY_HEAD_COVERED(1),
    VALUE_HEAD_COVERED(1),
    BOTH_HEADS_COVERED(1),
    QUERY_FRONT_COVERED(1),
    VALUE_FRONT_COVERED(1),
    QUERY_FIRST_WORD(1),
    VALUE_FIRST_WORD(1),
    QUERY_LAST_WORD(1),
    VALUE_LAST_WORD(1),
    QUERY_HEAVIEST_WORD(1),
    VALUE_HEAVIEST_WORD(1),
    /** Counts only the query's words that some candidate has. */
    FINDABLE_COVERED(1),

    // The links
    LINKED_WEIGHT(1),
    HEAVIEST_LINKED(1),
    WEAKEST_LINK(1),
    IN_ORDER(1),
    SIDE_BY_SIDE(1),
    FIRST_WORDS_LINKED(1),
    /** The share of the shorter side that is linked word after word, without a break. */
    LINKED_RUN(1),
    /** The weight of a word that is linked to one like it, though other values have it as it was typed. */
    NEEDLESSLY_RESPELLED(-1),
    INITIALS(1),
    SHORTENED(0),

    // The words without a link
    QUERY_MISSING(-1),
    VALUE_MISSING(-1),
    BOTH_MISSING(-1),
    QUERY_HEAVIEST_MISSING(-1),
    VALUE_HEAVIEST_MISSING(-1),
    BOTH_HEAVIEST_MISSING(-1),
    HEAVIEST_FINDABLE_MISSING(-1),
    QUERY_GAPS(-1),
    VALUE_GAPS(-1),
    /** The weight of a word that has another in its place. */
    REPLACED(-1),
    /** How alike the words are that the two sides have left over. */
    LEFTOVERS_ALIKE(1),
    OPPOSITES(-1),
    ASIDES_DIFFER(-1),

    // Numbers and codes
    DIGITS_SHARED(1),
    QUERY_NUMBERS_MISSING(-1),
    VALUE_NUMBERS_MISSING(-1),
    /** Both have a number that the other lacks. */
    NUMBERS_DIFFER(-1),
    /** One has another number in the place of one that the other has. */
    NUMBER_REPLACED(-1),
    LETTER_REPLACED(-1),
    FIRST_NUMBER(1),
    SAME_CODE(1),
    /** The length of a code of letters and digits that both have, however each spaces it. */
    MODEL_CODE(1),
    CODE_INSIDE(1),
    CODE_OVERLAP(1),
    QUERY_CODES_FOUND(1),
    VALUE_CODES_FOUND(1),

    // How much the words say, by their frequency in the language
    LINKED_INFORMATION(1),
    RAREST_LINKED(1),
    QUERY_INFORMATION_COVERED(1),
    VALUE_INFORMATION_COVERED(1),
    QUERY_RAREST_MISSING(-1),
    VALUE_RAREST_MISSING(-1),
    BOTH_RAREST_MISSING(-1),
    /** Of the words before the first that is linked. */
    QUERY_MISSING_BEFORE(-1),
    VALUE_MISSING_BEFORE(-1),
    QUERY_MISSING_AFTER(-1),
    VALUE_MISSING_AFTER(-1),
    /** Of the words in brackets or after a comma. */
    QUERY_MISSING_IN_REMARKS(0),
    VALUE_MISSING_IN_REMARKS(0),

    /** How many telling words have no link, on the side that has fewer and on that which has more. */
    FEWER_LEFT_OVER(-1),
    MORE_LEFT_OVER(-1),
    /** Whether a word that only one has is a name, and not a word of the dictionary. */
    QUERY_NAME_MISSING(-1),
    VALUE_NAME_MISSING(-1),

    // How likely the slips are
    /** How common a word of the query is that must be a slip for this value to be meant. */
    RESPELLED_WORD_FREQUENCY(-1),
    MEANT_WORD_FREQUENCY(1),
    WORST_SLIPS(-1),
    /** The log-odds that a misspelling is of the value's word, and not of another in the dictionary. */
    LIKELIEST_CORRECTION(1),
    /** How many of the linked words are a singular in one text and a plural in the other. */
    PLURALS(-1),
    ENDING_CHANGED(-1),

    // Conflicts, counted
    WORD_CONFLICTS(-1),
    NUMBER_CONFLICTS(-1),
    OTHER_CONFLICTS(-1),
    ONE_SIDED_CONFLICTS(-1),

    // How the value stands among the others
    /** The cosine once most of what the list has in common is taken from both vectors. */
    CENTRED_COSINE(1),
    TYPICAL_OF_LIST(0),
    PLACE_BY_COSINE(-1),
    BEST_COSINE(0),
    BEST_COSINE_WITHOUT_LINKS(0),
    BEST_COVERED(0),
    LAG_IN_COSINE(-1),
    LAG_IN_CENTRED_COSINE(-1),
    LAG_IN_BOTH_COVERED(-1),
    LAG_IN_QUERY_COVERED(-1),
    LAG_IN_RARE_TRIGRAMS(-1),
    LAG_IN_SPELLING(-1),

    // How far the best value stands out
    /** The other values that the query gives no way to tell from it. */
    TWINS(-1),
    /** How like it the most similar other value is. */
    NEAREST_SIBLING(-1),
    LEAD_OVER_SIBLING(1),
    /** The other values that are more like it than the query is. */
    NEARER_SIBLINGS(-1),
    RIVALS_WITH_ITS_WORDS(-1),
    /** The other values that have all of its words and more, and so show that it names a family. */
    EXTENSIONS(-1),
    /** The other values that have a word of the query that it lacks, and one that it has. */
    RIVALS_WITH_OTHER_WORDS(-1),
    /** How many other values have the word, of those that it shares with the query, that fewest have. */
    HOLDERS_OF_RAREST_WORD(-1),
    LEAD_IN_QUERY_COVERED(1),
    LEAD_IN_BOTH_COVERED(1),
    LEAD_IN_SPELLING(1),
    LEAD_IN_COSINE(1);

    private final int direction;

    Signal(int direction) {
        this.direction = direction;
    }

    /** 1 if more of it may never lower a score, -1 if more may never raise one, and 0 if either may happen. */
    public int direction() {
        return direction;
    }

    /** Whether it compares a value with the others in its list. Such a signal is for the order, and not for the fit. */
    public boolean comparesValues() {
        return compareTo(CENTRED_COSINE) >= 0 && !isOfTheBest();
    }

    /** Whether it is measured only of the best value, once the order is known. */
    public boolean isOfTheBest() {
        return compareTo(TWINS) >= 0;
    }

    /** Its place in an array of signals. */
    @SuppressWarnings("EnumOrdinal") // Weights name their signals in order, and are refused if the order has changed.
    public int position() {
        return ordinal();
    }

    static boolean hasConflict(float[] signals) {
        return WORD_CONFLICTS.in(signals)
                        + NUMBER_CONFLICTS.in(signals)
                        + OTHER_CONFLICTS.in(signals)
                        + ONE_SIDED_CONFLICTS.in(signals)
                > 0;
    }

    void set(float[] signals, double value) {
        signals[position()] = (float) value;
    }

    public float in(float[] signals) {
        return signals[position()];
    }
}
