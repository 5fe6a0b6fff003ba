package dev.chestnut.api;

import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The weights that rows were compared by.
 *
 * @param learnedFrom how many rows taught them
 */
public record WeightsReport(Source source, long learnedFrom, List<FieldWeight> fields) {

    /** Where the weights came from, for people to read. */
    public String describe() {
        String rows = String.format(Locale.ROOT, "%,d row%s", learnedFrom, learnedFrom == 1 ? "" : "s");
        return switch (source) {
            case RANKER -> "those of search, since one field of text is compared";
            case BUNDLED -> "bundled, since there are too few rows to learn from";
            case LEARNED -> "learned from " + rows;
            case KEPT -> "kept from an earlier file of " + rows;
        };
    }

    public enum Source {
        /** One field of text was compared, so it was ranked as a search is. */
        RANKER,
        /** There were too few rows to learn from, and no weights had been kept. */
        BUNDLED,
        /** From the rows of this call. */
        LEARNED,
        /** From an earlier call on the same fields. */
        KEPT
    }

    /**
     * @param ifEqual what a typical equal value adds to the log-odds, in bits
     * @param ifDifferent what an unrelated value adds, which is negative
     * @param offset how the input usually differs from the stored value, such as "3 days later"
     */
    public record FieldWeight(
            String field,
            double ifEqual,
            double ifDifferent,
            @Nullable String offset) {

        /** One line for people to read. */
        public String describe() {
            return String.format(Locale.ROOT, "%+.1f bits if equal, %+.1f if different", ifEqual, ifDifferent)
                    + (offset == null ? "" : "; the input is usually " + offset);
        }
    }
}
