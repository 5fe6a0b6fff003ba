package dev.chestnut.core.query;

import java.util.List;

/**
 * How each value of one field fits one text. It knows nothing of the rest of a query, so a value passes or fails alike
 * under any filter, order and page. Safe for many threads.
 */
public interface Resemblance {
    Fit fit(String value);

    /** The same as {@link Fit#passes()}, and quicker. */
    boolean passes(String value);

    /** Every stored value that scores more than the {@link #ceiling}. */
    List<String> best();

    /** At least {@link Fit#PASSING}. Values that score this much or less are found only by reading the rows. */
    double ceiling();
}
